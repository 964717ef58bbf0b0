import { DatePicker, Modal } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import updateLocale from 'dayjs/plugin/updateLocale';
import { DateTime } from 'luxon';
import { useState, type ReactElement } from 'react';
import type { CustomDates, Range } from '../../common/reports/timeframe';
import styles from './custom-dates-dialog.module.css';

// Weeks begin on Monday, as in the reports.
dayjs.extend(updateLocale);
dayjs.updateLocale('en', { weekStart: 1 });

const ISO_DATE = 'YYYY-MM-DD';
/** No event can be older. */
const EARLIEST = dayjs('2000-01-01');

/** The calendar works in the browser's zone, so only bare dates pass in and out of it. */
const dayOf = (time: DateTime): Dayjs => dayjs(time.toISODate());

interface Props {
  title: string;
  range: Range;
  now: DateTime;
  onClose: (dates?: CustomDates) => void;
}

export default function CustomDatesDialog({ title, range, now, onClose }: Props): ReactElement {
  // The picker's pop-up is held open in here, so that it reads as part of the dialog.
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  const lastShown = dayOf(DateTime.min(now, range.to.minus({ milliseconds: 1 })));

  return (
    <Modal open title={title} width={624} footer={null} onCancel={() => onClose()}>
      <p className={styles.hint}>
        Pick the first day, then the last. Timezone: {now.zoneName?.replaceAll('_', ' ')}.
      </p>
      {holder && (
        <DatePicker.RangePicker
          open
          autoFocus
          className={styles.inputs}
          classNames={{ popup: { root: styles.calendar } }}
          getPopupContainer={() => holder}
          format={[ISO_DATE, 'YYYY-M-D', 'YYYY/M/D', 'MMM D, YYYY']}
          placeholder={['First day', 'Last day']}
          allowClear={false}
          minDate={EARLIEST}
          maxDate={dayOf(now)}
          defaultPickerValue={lastShown.subtract(1, 'month')}
          onKeyDown={(event) => {
            // The held-open pop-up would swallow Escape, and Enter would press the button that is focused next.
            if (event.key === 'Escape') onClose();
            if (event.key === 'Enter') event.preventDefault();
          }}
          onChange={(days) => {
            const [first, last] = (days ?? []).map((day) => day?.format(ISO_DATE));
            if (first && last) onClose({ first, last });
          }}
        />
      )}
      <div ref={setHolder} className={styles.holder} />
    </Modal>
  );
}
