/** Dates in the zone of the benchmark's sites. */
import { Calendar } from '../services/time/calendar';
import type { Span } from '../services/time/span';
import { ZONE } from './site';

export const calendar = new Calendar(ZONE);

let latest = { from: 0, to: 0, date: '' };

/** Quick for instants that come in order. */
export function dateOf(at: number): string {
  if (at < latest.from || at >= latest.to)
    latest = { ...calendar.bucket('daily', at), date: calendar.format(at).slice(0, 10) };
  return latest.date;
}

/** The whole days that a span touches, as a report's range. */
export const datesOf = ({ from, to }: Span): Record<'from' | 'to', string> => ({
  from: dateOf(from),
  to: dateOf(to),
});
