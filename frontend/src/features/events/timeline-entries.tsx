import { CreditCardOutlined, EyeOutlined, LoginOutlined, ThunderboltOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import type { TimelineEntry } from '../../../../shared/api/events';
import { countryName } from '../../../../shared/country-name';
import { formatDuration, formatMoney } from '../../common/format';
import styles from './timeline.module.css';
import { formatMoment } from './words';

const PAYMENTS = { sale: 'Payment', renewal: 'Renewal', refund: 'Refund' };

interface Telling {
  Icon: typeof EyeOutlined;
  title: string;
  details: (string | null)[];
}

function tell(entry: TimelineEntry): Telling {
  switch (entry.type) {
    case 'visit':
      return {
        Icon: LoginOutlined,
        title: entry.channel ? `Visit from ${entry.channel}` : 'Direct visit',
        details: [
          formatDuration(entry.duration),
          [entry.city, entry.country && countryName(entry.country)].filter(Boolean).join(', '),
          [entry.browser_name, entry.os_name].filter(Boolean).join(' on '),
        ],
      };
    case 'payment':
      return {
        Icon: CreditCardOutlined,
        title: `${PAYMENTS[entry.kind]} of ${formatMoney(Math.abs(entry.amount), entry.currency)}`,
        details: [entry.transaction_id],
      };
    case 'event': {
      const properties = Object.entries(entry.properties).map(
        ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
      );
      return entry.event_name === 'pageview'
        ? { Icon: EyeOutlined, title: `Viewed ${entry.page}`, details: properties }
        : { Icon: ThunderboltOutlined, title: entry.event_name, details: [entry.page, ...properties] };
    }
  }
}

/** Newest first, under a heading for each day. */
export function TimelineEntries({ entries, zone }: { entries: TimelineEntry[]; zone: string }): ReactElement {
  const days = entries.map(({ timestamp }) => formatMoment(timestamp, zone, { dateStyle: 'full' }));
  return (
    <ol>
      {entries.map((entry, index) => {
        const { Icon, title, details } = tell(entry);
        const detail = details.filter(Boolean).join(' · ');
        return (
          <li key={index}>
            {days[index] !== days[index - 1] && <h2 className={styles.day}>{days[index]}</h2>}
            <div className={styles.entry} data-type={entry.type}>
              <Icon aria-hidden className={styles.icon} />
              <div>
                <strong title={title}>{title}</strong>
                {detail && <p title={detail}>{detail}</p>}
              </div>
              <time dateTime={entry.timestamp}>
                {formatMoment(entry.timestamp, zone, { timeStyle: 'medium' })}
              </time>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
