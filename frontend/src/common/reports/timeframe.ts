/** What the date picker chooses, and the stretch of time that it means in a site's zone. */
import { DateTime, type DurationLikeObject } from 'luxon';
import { ALL_TIME_FROM } from '../../../../shared/limits';

export const PRESETS = {
  hour: { label: 'This hour', shortcut: 'H' },
  today: { label: 'Today', shortcut: 'T' },
  yesterday: { label: 'Yesterday', shortcut: 'Y' },
  '24h': { label: 'Last 24 hours', shortcut: 'D' },
  '7d': { label: 'Last 7 days', shortcut: 'W' },
  '4w': { label: 'Last 4 weeks', shortcut: 'M' },
  '3m': { label: 'Last 3 months', shortcut: 'Q' },
  '12m': { label: 'Last 12 months', shortcut: 'L' },
  '24m': { label: 'Last 24 months', shortcut: 'Z' },
  all: { label: 'All time', shortcut: 'A' },
} as const;
export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** Two ISO dates, both included. */
export interface CustomDates {
  first: string;
  last: string;
}
/** The hour that starts at a UTC instant. A local time would be ambiguous when clocks go back. */
export interface OneHour {
  hour: string;
}
/** All time, for a site whose history begins on an ISO date before the preset does. */
export interface LongAllTime {
  since: string;
}
export type Timeframe = Preset | CustomDates | OneHour | LongAllTime;
export const DEFAULT_TIMEFRAME: Timeframe = '24h';

/** `to` is excluded. */
export interface Range {
  from: DateTime;
  to: DateTime;
}

type Unit = 'hour' | 'day' | 'month';
/** A range of whole units. */
interface Period extends Range {
  unit: Unit;
  count: number;
}

export const isAllTime = (timeframe: Timeframe): timeframe is 'all' | LongAllTime =>
  timeframe === 'all' || (typeof timeframe !== 'string' && 'since' in timeframe);

export const inZone = (ms: number, zone: string): DateTime =>
  DateTime.fromMillis(ms, { zone, locale: 'en-US' });

export const hourFrom = (ms: number): OneHour => ({ hour: `${new Date(ms).toISOString().slice(0, 16)}Z` });

const span = (unit: Unit, count: number): DurationLikeObject => ({ [unit]: count });

function startOf(time: DateTime, unit: Unit): DateTime {
  const start = time.startOf(unit);
  // Where clocks go back to midnight, a day has two, and Luxon may give the second.
  const before = start.minus({ milliseconds: 1 });
  return unit !== 'hour' && before.day === start.day ? before.startOf(unit) : start;
}

/** Snapped after the step, since a day may begin at 01:00 where clocks change at midnight. */
const step = (time: DateTime, unit: Unit, count: number): DateTime =>
  startOf(time.plus(span(unit, count)), unit);

/** The `count` units that end with the one holding `time`. */
const lastUnits = (time: DateTime, unit: Unit, count: number): Period => ({
  from: step(time, unit, 1 - count),
  to: step(time, unit, 1),
  unit,
  count,
});

function daysFrom(first: string, last: DateTime): Period {
  const utc = (date: string): DateTime => DateTime.fromISO(date, { zone: 'utc' });
  return lastUnits(last, 'day', utc(last.toISODate()!).diff(utc(first), 'days').days + 1);
}

/**
 * A rolling preset is made of whole units, of which the last is still running. So its first bucket is not a
 * misleading stub, it is read from rollups alone, and its end lies after the newest event.
 */
function periodOf(timeframe: Timeframe, now: DateTime): Period {
  if (typeof timeframe !== 'string') {
    if ('since' in timeframe) return daysFrom(timeframe.since, now.set({ hour: 12 }));
    if ('hour' in timeframe)
      return lastUnits(DateTime.fromISO(timeframe.hour, { zone: now.zone, locale: 'en-US' }), 'hour', 1);
    const noon = DateTime.fromISO(`${timeframe.last}T12:00`, { zone: now.zone, locale: 'en-US' });
    return daysFrom(timeframe.first, noon);
  }
  const noon = now.set({ hour: 12 });
  switch (timeframe) {
    case 'hour':
      return lastUnits(now, 'hour', 1);
    case '24h':
      return lastUnits(now, 'hour', 24);
    case 'today':
      return lastUnits(noon, 'day', 1);
    case 'yesterday':
      return lastUnits(noon.minus({ days: 1 }), 'day', 1);
    case '7d':
      return lastUnits(noon, 'day', 7);
    case '4w':
      return lastUnits(noon, 'day', 28);
    case '3m':
      return daysFrom(noon.minus({ months: 3 }).plus({ days: 1 }).toISODate()!, noon);
    case '12m':
      return lastUnits(noon, 'month', 12);
    case '24m':
      return lastUnits(noon, 'month', 24);
    case 'all':
      return daysFrom(ALL_TIME_FROM, noon);
  }
}

/** `now` carries the site's zone. */
export function rangeOf(timeframe: Timeframe, now: DateTime): Range {
  const { from, to } = periodOf(timeframe, now);
  return { from, to };
}

/**
 * The period of equal length just before. While the range is still running, only the same elapsed part of it:
 * this morning is compared with yesterday morning. `null` where there is nothing to compare.
 */
export function previousRangeOf(timeframe: Timeframe, now: DateTime): Range | null {
  const { from, to, unit, count } = periodOf(timeframe, now);
  if (isAllTime(timeframe) || now < from) return null;
  const start = step(from, unit, -count);
  if (now >= to) return { from: start, to: from };
  const sameMoment = now.startOf('minute').plus({ minutes: 1 }).minus(span(unit, count));
  return sameMoment > start ? { from: start, to: DateTime.min(sameMoment, from) } : null;
}

export function wholePreviousRangeOf(timeframe: Timeframe, now: DateTime): Range {
  const { from, unit, count } = periodOf(timeframe, now);
  return { from: step(from, unit, -count), to: from };
}

/** The same dates a year before. It goes by the last one, not the end, which may be a 29 February. */
export function yearEarlierRangeOf(timeframe: Timeframe, now: DateTime): Range {
  const { from, to, unit, count } = periodOf(timeframe, now);
  const start = startOf(from.minus({ years: 1 }), unit);
  const last = to.minus({ milliseconds: 1 }).minus({ years: 1 });
  // Hours are counted instead: both ends of 24 hours may fall back on 28 February.
  return { from: start, to: unit === 'hour' ? step(start, unit, count) : step(last, unit, 1) };
}

/** The form kept in the URL and in storage: a preset's name, `2026-03-01_2026-03-31` or `2026-03-01T14:00Z`. */
export function writeTimeframe(timeframe: Timeframe): string {
  if (typeof timeframe === 'string') return timeframe;
  if ('since' in timeframe) return 'all';
  return 'hour' in timeframe ? timeframe.hour : `${timeframe.first}_${timeframe.last}`;
}

const exists = (time: string): boolean => DateTime.fromISO(time, { zone: 'utc' }).isValid;

export function readDates(text: string): CustomDates | null {
  const dates = /^(2\d{3}-\d\d-\d\d)_(2\d{3}-\d\d-\d\d)$/.exec(text)?.slice(1).sort();
  return dates?.every(exists) ? { first: dates[0]!, last: dates[1]! } : null;
}

export function readTimeframe(text: string | null): Timeframe | null {
  if (text === null) return null;
  if (Object.hasOwn(PRESETS, text)) return text as Preset;
  return /^2\d{3}-\d\d-\d\dT\d\d:\d\dZ$/.test(text) && exists(text) ? { hour: text } : readDates(text);
}

/** A range in words. Times are given only where it does not run from midnight to midnight. */
export function describeRange({ from, to }: Range, now: DateTime): string {
  const last = to.minus({ milliseconds: 1 });
  const day = from.hasSame(now, 'year') && last.hasSame(now, 'year') ? 'MMM d' : 'MMM d, yyyy';
  const oneDay = from.hasSame(last, 'day');
  if (+from === +startOf(from, 'day') && +to === +startOf(to, 'day')) {
    return oneDay ? from.toFormat(day) : `${from.toFormat(day)} - ${last.toFormat(day)}`;
  }
  return `${from.toFormat(`${day}, HH:mm`)} - ${to.toFormat(oneDay ? 'HH:mm' : `${day}, HH:mm`)}`;
}

export const presetOf = (timeframe: Timeframe): Preset | null =>
  isAllTime(timeframe) ? 'all' : typeof timeframe === 'string' ? timeframe : null;

export function timeframeLabel(timeframe: Timeframe, now: DateTime): string {
  const preset = presetOf(timeframe);
  return preset ? PRESETS[preset].label : describeRange(rangeOf(timeframe, now), now);
}
