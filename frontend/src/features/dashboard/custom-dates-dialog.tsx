import { DatePicker, Modal } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import { DateTime } from 'luxon';
import { useState, type ReactElement } from 'react';
import type { CustomDates, Range } from '../../common/reports/timeframe';
import styles from './dashboard.module.css';

const ISO_DATE = 'YYYY-MM-DD';
/** No event can be older. */
const EARLIEST = dayjs('2000-01-01');

/** The calendar works in the browser's zone, so only bare dates pass in and out of it. */
const dayOf = (time: DateTime): Dayjs => dayjs(time.toISODate());

interface Props {
  range: Range;
  now: DateTime;
  onClose: (dates?: CustomDates) => void;
}

export default function CustomDatesDialog({ range, now, onClose }: Props): ReactElement {
  const [days, setDays] = useState<[Dayjs | null, Dayjs | null]>([
    dayOf(range.from),
    dayOf(DateTime.min(now, range.to.minus({ milliseconds: 1 }))),
  ]);
  const [calendarOpen, setCalendarOpen] = useState(false);
  const [first, last] = days.flatMap((day) => day?.format(ISO_DATE) ?? []).sort();

  return (
    <Modal
      open
      title="Custom date"
      width={400}
      okText="Apply"
      okButtonProps={{ disabled: !last }}
      onOk={() => onClose({ first: first!, last: last! })}
      onCancel={() => onClose()}
      afterOpenChange={setCalendarOpen}
    >
      <p className={styles.datesHint}>Whole days in {now.zoneName?.replaceAll('_', ' ')} time.</p>
      <DatePicker.RangePicker
        style={{ width: '100%' }}
        classNames={{ popup: { root: styles.calendar } }}
        format={[ISO_DATE, 'YYYY-M-D', 'YYYY/M/D', 'MMM D, YYYY']}
        allowClear={false}
        minDate={EARLIEST}
        maxDate={dayOf(now)}
        defaultPickerValue={dayOf(now).subtract(1, 'month')}
        value={days}
        onCalendarChange={(picked) => setDays([picked[0] ?? null, picked[1] ?? null])}
        open={calendarOpen}
        onOpenChange={setCalendarOpen}
      />
    </Modal>
  );
}
