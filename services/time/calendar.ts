/** The hours, days, weeks and months of a time zone. */
import { LRUCache } from 'lru-cache';
import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';
import type { Granularity } from '../../shared/catalogue';
import { DAY, HOUR, MINUTE, QUARTER, quarterOf, type Span } from './span';

/** The zone's name, or `null` if there is none such. Only its case is mended: Europe/Kyiv stays Europe/Kyiv. */
export function knownZone(name: string): string | null {
  // Newer Node versions also take bare offsets, which may not lie on a quarter of an hour.
  if (!/^[a-z]/i.test(name) || !IANAZone.isValidZone(name)) return null;
  const resolved = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  return resolved.toLowerCase() === name.toLowerCase() ? resolved : name;
}

interface LocalDay {
  start: number;
  offset: number;
  /** No clock change lies near its start. */
  steady: boolean;
}

// Asking Intl for an offset takes microseconds, and one report may need thousands.
const days = new LRUCache<string, LocalDay>({ max: 100_000 });

/** A `day` is a local date, counted from 1970-01-01. */
export class Calendar {
  private readonly zone: IANAZone;

  constructor(readonly timezone: string) {
    this.zone = IANAZone.create(timezone);
  }

  /** The first instant of a date. Where clocks skip or repeat midnight, that is not "00:00". */
  startOfDay(day: number): number {
    return this.localDay(day).start;
  }

  /** The bucket in which an instant lies. */
  bucket(granularity: Granularity, at: number): Span {
    if (granularity === '15min') return { from: quarterOf(at), to: quarterOf(at) + QUARTER };
    const day = this.dayOf(at);
    switch (granularity) {
      case 'hourly':
        return this.hour(day, at);
      case 'daily':
        return this.days(day, day + 1);
      case 'weekly': {
        const monday = day - ((new Date(day * DAY).getUTCDay() + 6) % 7);
        return this.days(monday, monday + 7);
      }
      case 'monthly': {
        const date = new Date(day * DAY);
        const first = (later: number): number =>
          Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later) / DAY;
        return this.days(first(0), first(1));
      }
    }
  }

  /** The whole buckets that a span touches. */
  *buckets(granularity: Granularity, { from, to }: Span): Generator<Span> {
    for (let at = from; at < to;) {
      const bucket = this.bucket(granularity, at);
      yield bucket;
      at = bucket.to;
    }
  }

  /** As far into a day so many dates later. */
  addDays(at: number, count: number): number {
    const day = this.dayOf(at);
    return this.startOfDay(day + count) + at - this.startOfDay(day);
  }

  /** RFC 3339, with the zone's offset. */
  format(at: number): string {
    const zone = FixedOffsetZone.instance(this.offsetIn(this.dayOf(at), at) / MINUTE);
    return DateTime.fromMillis(at, { zone }).toISO({ suppressMilliseconds: true })!;
  }

  /** The local date, as `YYYY-MM-DD`. */
  dateOf(at: number): string {
    return this.format(at).slice(0, 10);
  }

  private days(first: number, end: number): Span {
    return { from: this.startOfDay(first), to: this.startOfDay(end) };
  }

  private dayOf(at: number): number {
    let day = Math.floor(at / DAY) + 1;
    while (this.startOfDay(day) > at) day--;
    return day;
  }

  /** From one full local hour to the next, so an hour with a half-hour clock change is longer. */
  private hour(day: number, at: number): Span {
    const whole = this.days(day, day + 1);
    const isFullHour = (instant: number): boolean => (instant + this.offsetIn(day, instant)) % HOUR === 0;
    let from = quarterOf(at);
    let to = from + QUARTER;
    while (from > whole.from && !isFullHour(from)) from -= QUARTER;
    while (to < whole.to && !isFullHour(to)) to += QUARTER;
    return { from, to };
  }

  private offsetIn(day: number, at: number): number {
    const today = this.localDay(day);
    return today.steady && this.localDay(day + 1).steady ? today.offset : this.offset(at);
  }

  // The last offsets off the quarter hour ended in the 1970s, long before the earliest event.
  private offset(at: number): number {
    return Math.round(this.zone.offset(at) / 15) * QUARTER;
  }

  private localDay(day: number): LocalDay {
    const key = `${this.timezone} ${day}`;
    let known = days.get(key);
    if (!known) {
      const midnight = day * DAY;
      const offset = this.offset(midnight - DAY);
      const steady = offset === this.offset(midnight + DAY);
      let start = steady ? midnight - offset : midnight - 15 * HOUR;
      while (!steady && start + this.offset(start) < midnight) start += QUARTER;
      days.set(key, (known = { start, offset, steady }));
    }
    return known;
  }
}
