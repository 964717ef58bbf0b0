/** The weeks and months that reports cover. One is named by its first local date, which no change of zone moves. */
import type { ReportPeriod } from '../../shared/alerts';
import { Calendar } from '../time/calendar';
import { DAY, HOUR, type Span } from '../time/span';
import { DateTime } from 'luxon';

const SENDING_HOUR = 8;
const DATES = new Calendar('UTC');

export class Period {
  constructor(
    readonly kind: ReportPeriod,
    /** Counted from 1970. */
    readonly firstDay: number,
    private readonly timezone: string,
  ) {}

  static around(kind: ReportPeriod, at: number, timezone: string): Period {
    const today = Date.parse(new Calendar(timezone).dateOf(at));
    return new Period(kind, DATES.bucket(kind, today).from / DAY, timezone);
  }

  /** The first whose report is still to be sent at `at`. */
  static nextDue(kind: ReportPeriod, at: number, timezone: string): Period {
    const current = Period.around(kind, at, timezone);
    return current.previous.dueAt > at ? current.previous : current;
  }

  get next(): Period {
    return new Period(this.kind, DATES.bucket(this.kind, this.firstDay * DAY).to / DAY, this.timezone);
  }

  get previous(): Period {
    return new Period(
      this.kind,
      DATES.bucket(this.kind, this.firstDay * DAY - HOUR).from / DAY,
      this.timezone,
    );
  }

  get span(): Span {
    const calendar = new Calendar(this.timezone);
    return { from: calendar.startOfDay(this.firstDay), to: calendar.startOfDay(this.next.firstDay) };
  }

  /** The morning after its end. */
  get dueAt(): number {
    return DateTime.fromMillis(this.span.to, { zone: this.timezone }).set({ hour: SENDING_HOUR }).toMillis();
  }

  /** Both are included. */
  get dates(): { from: string; to: string } {
    const date = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);
    return { from: date(this.firstDay), to: date(this.next.firstDay - 1) };
  }

  get label(): string {
    const { from, to } = this.dates;
    const write = (date: string, format: string): string =>
      DateTime.fromISO(date, { zone: 'UTC', locale: 'en' }).toFormat(format);
    return this.kind === 'monthly'
      ? write(from, 'LLLL yyyy')
      : `${write(from, 'LLL d')} – ${write(to, 'LLL d, yyyy')}`;
  }
}
