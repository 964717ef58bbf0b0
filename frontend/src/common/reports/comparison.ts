/** What a timeframe is compared with. */
import type { DateTime } from 'luxon';
import {
  isAllTime,
  previousRangeOf,
  rangeOf,
  readDates,
  wholePreviousRangeOf,
  writeTimeframe,
  yearEarlierRangeOf,
  type CustomDates,
  type Range,
  type Timeframe,
} from './timeframe';

export type Comparison = 'disabled' | 'previous' | 'year' | CustomDates;

/** `null` for `disabled`, which the URL leaves out. */
export function writeComparison(comparison: Comparison): string | null {
  if (comparison === 'disabled') return null;
  return typeof comparison === 'string' ? comparison : writeTimeframe(comparison);
}

export const readComparison = (text: string | null): Comparison =>
  text === 'previous' || text === 'year' ? text : (readDates(text ?? '') ?? 'disabled');

/** The whole of the other period. All time has none, and nor has the future. */
export function comparedRangeOf(timeframe: Timeframe, comparison: Comparison, now: DateTime): Range | null {
  if (comparison === 'disabled' || isAllTime(timeframe) || now < rangeOf(timeframe, now).from) return null;
  if (comparison === 'previous') return wholePreviousRangeOf(timeframe, now);
  return comparison === 'year' ? yearEarlierRangeOf(timeframe, now) : rangeOf(comparison, now);
}

const upTo = (range: Range, end: DateTime): Range =>
  end > range.from && end < range.to ? { ...range, to: end } : range;

/** As much of `other` as has passed since `start`, by the calendar, and to the end of the minute. */
export function samePartOf(other: Range, start: DateTime, now: DateTime): Range {
  const end = now.startOf('minute').plus({ minutes: 1 });
  const days = Math.floor(end.diff(start, 'days').days);
  const day = other.from.plus({ days });
  const startsDays = +start === +start.startOf('day') && +other.from === +other.from.startOf('day');
  // By the time of day where there is one to go by, as clocks may change on either day.
  if (startsDays) return upTo(other, day.set({ hour: end.hour, minute: end.minute }));
  return upTo(other, other.from.plus(+end - +start));
}

const daysIn = ({ from, to }: Range): number => Math.round((+to - +from) / 86_400_000);

/**
 * What a change is measured against: the previous period, unless another is chosen. A running range meets
 * only the same part of the other one. Custom dates of another length have no same part, and count whole.
 */
export function baselineOf(timeframe: Timeframe, comparison: Comparison, now: DateTime): Range | null {
  if (comparison === 'disabled' || comparison === 'previous') return previousRangeOf(timeframe, now);
  const range = rangeOf(timeframe, now);
  const other = comparedRangeOf(timeframe, comparison, now);
  if (!other || now >= range.to) return other;
  if (comparison === 'year' && daysIn(range) > 1)
    return upTo(other, now.startOf('minute').minus({ years: 1 }).plus({ minutes: 1 }));
  return daysIn(other) === daysIn(range) ? samePartOf(other, range.from, now) : other;
}
