/** The kinds of value that a streamed column can hold. */
import { DECIMAL_MARKS } from '../../shared/files';
import { memoise } from '../../shared/memoise';
import { DAY, HOUR, MINUTE, SECOND } from '../time/span';
import type { Kind, Readings } from './column';
import { readingsOf } from './dates';
import { isBlank, readAs } from './numbers';

const both = <Value>(value: Value | undefined): Readings<Value> => [value, value];
const each = <From, To>(readings: Readings<From>, change: (value: From) => To | undefined): Readings<To> =>
  readings.map((value) => (value === undefined ? undefined : change(value))) as Readings<To>;

const datesOf = memoise(20_000, (text): Readings<string> => {
  const { day_first, month_first } = readingsOf(text);
  return [day_first, month_first];
});

export interface Days {
  first: string;
  last: string;
}

/** As `YYYY-MM-DD`. Where a file states its range, a date that fits it in only one order has that order. */
export const dateKind = (range?: Days): Kind<string> => ({
  noun: 'a date. Write it like 2026-06-30',
  option: 'date_order',
  readings(text) {
    const all = datesOf(text.slice(0, 100));
    if (!range || all[0] === all[1]) return all;
    const fitting = each(all, (day) => (day >= range.first && day <= range.last ? day : undefined));
    return fitting.some(Boolean) ? fitting : all;
  },
});

const TIME =
  /^(.+?)(?:T|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d?)(?::?(\d\d))?)?(?: UTC)?$/i;

function instantsOf(text: string): Readings<number> {
  if (text.length > 80) return both<number>(undefined);
  const match = TIME.exec(text);
  if (!match) {
    if (/^\d{10}(\.\d+)?$|^\d{13}$/.test(text))
      return both(Math.round(Number(text) * (/^\d{13}$/.test(text) ? 1 : SECOND)));
    // A spreadsheet's number of the day, with the time as its fraction.
    const [, day, fraction = '0'] = /^(\d{5})(?:[.,](\d+))?$/.exec(text) ?? [];
    const time = Math.round((Number(`0.${fraction}`) * DAY) / SECOND) * SECOND;
    return day ? each(datesOf(day), (date) => Date.parse(date) + time) : both<number>(undefined);
  }
  const [, date, hour, minute, second = '0', fraction = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] =
    match;
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59)
    return both<number>(undefined);
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * MINUTE);
  const time =
    hours * HOUR +
    Number(minute) * MINUTE +
    Number(second) * SECOND +
    Number(fraction.padEnd(3, '0').slice(0, 3));
  return each(datesOf(date!), (day) => Date.parse(day) + time - offset);
}

/** In milliseconds. A time without an offset is in UTC. */
export const INSTANT: Kind<number> = {
  noun: 'a date with a time. Write it like 2026-06-30 14:05:00',
  option: 'date_order',
  readings: instantsOf,
};

function numbersOf(text: string): Readings<number> {
  if (/^\d{1,15}$/.test(text)) return both(Number(text));
  return DECIMAL_MARKS.map((mark) => {
    const decimal = readAs(text, mark);
    return decimal && Number(decimal.digits);
  }) as Readings<number>;
}

export const NUMBER: Kind<number> = { noun: 'a number', option: 'decimal_mark', readings: numbersOf };

const LARGEST = 1e12;

/** A blank is none. */
const measure = (noun: string, readings: (text: string) => Readings<number>): Kind<number> => ({
  noun,
  option: 'decimal_mark',
  readings: (text) =>
    isBlank(text)
      ? both(0)
      : each(readings(text), (value) => (value >= 0 && value <= LARGEST ? value : undefined)),
});

/** `1,234` and `1.234` are both above a thousand, since a count is whole. Only the likes of `1.000` are doubtful. */
export const COUNT: Kind<number> = {
  ...measure('a whole number from 0 to a trillion', (text) =>
    each(numbersOf(text), (value) => (Number.isInteger(value) ? value : undefined)),
  ),
  besidePlain: ([point, comma]) => (point! > comma! ? 0 : 1),
};

/** From 0 to 1. */
export const SHARE = measure('a rate such as 0.45 or 45%', (text) => {
  const scale = text.endsWith('%') ? 100 : 1;
  return each(numbersOf(text.replace(/\s*%$/, '')), (value) => (value <= scale ? value / scale : undefined));
});

export const SECONDS = measure('a duration such as 62.5 or 0:01:02', (text) => {
  const [clock, hours = 0, minutes = 0, seconds = 0] =
    /^(\d+):(\d\d):(\d\d)$/.exec(text) ?? /^(?:(\d+)h ?)?(?:(\d+)m ?)?(?:(\d+)s)?$/.exec(text) ?? [];
  return clock ? both(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) : numbersOf(text);
});
