import fc from 'fast-check';
import { DateTime } from 'luxon';
import { allowedGranularities, granularityFor } from './granularity';
import {
  describeRange,
  inZone,
  PRESET_NAMES,
  previousRangeOf,
  rangeOf,
  readTimeframe,
  writeTimeframe,
  type Range,
  type Timeframe,
} from './timeframe';

const at = (time: string, zone: string) => DateTime.fromISO(time, { zone, locale: 'en-US' });
const ends = (range: Range | null) =>
  range && [range.from, range.to].map((time) => time.toFormat("yyyy-MM-dd'T'HH:mmZZ"));
const dates = (first: string, last: string) => ({ first, last });
const kolkata = at('2026-03-18T14:20:10', 'Asia/Kolkata');

describe('rangeOf', () => {
  test.each<[Timeframe, string, string]>([
    ['hour', '2026-03-18T14:00', '2026-03-18T15:00'],
    ['today', '2026-03-18T00:00', '2026-03-19T00:00'],
    ['yesterday', '2026-03-17T00:00', '2026-03-18T00:00'],
    ['24h', '2026-03-17T15:00', '2026-03-18T15:00'],
    ['7d', '2026-03-12T00:00', '2026-03-19T00:00'],
    ['4w', '2026-02-19T00:00', '2026-03-19T00:00'],
    ['3m', '2025-12-19T00:00', '2026-03-19T00:00'],
    ['12m', '2025-04-01T00:00', '2026-04-01T00:00'],
    ['24m', '2024-04-01T00:00', '2026-04-01T00:00'],
    ['all', '2020-01-01T00:00', '2026-03-19T00:00'],
    [dates('2026-01-31', '2026-02-02'), '2026-01-31T00:00', '2026-02-03T00:00'],
  ])('%j follows a zone with a half-hour offset', (timeframe, from, to) => {
    expect(ends(rangeOf(timeframe, kolkata))).toEqual([`${from}+05:30`, `${to}+05:30`]);
  });

  test('a day lasts 23 hours when clocks go forward', () => {
    expect(ends(rangeOf('today', at('2026-03-29T12:00', 'Europe/Berlin')))).toEqual([
      '2026-03-29T00:00+01:00',
      '2026-03-30T00:00+02:00',
    ]);
  });

  test('a day with no midnight begins at 01:00, and the next at midnight again', () => {
    expect(ends(rangeOf('today', at('2026-09-06T12:00', 'America/Santiago')))).toEqual([
      '2026-09-06T01:00-03:00',
      '2026-09-07T00:00-03:00',
    ]);
  });

  test('a day with two midnights begins at the first', () => {
    expect(ends(rangeOf('today', at('2026-11-01T12:00', 'America/Havana')))).toEqual([
      '2026-11-01T00:00-04:00',
      '2026-11-02T00:00-05:00',
    ]);
  });
});

describe('previousRangeOf', () => {
  test.each<[Timeframe, string, string]>([
    ['hour', '2026-03-18T13:00', '2026-03-18T13:21'],
    ['today', '2026-03-17T00:00', '2026-03-17T14:21'],
    ['yesterday', '2026-03-16T00:00', '2026-03-17T00:00'],
    ['24h', '2026-03-16T15:00', '2026-03-17T14:21'],
    ['7d', '2026-03-05T00:00', '2026-03-11T14:21'],
    ['12m', '2024-04-01T00:00', '2025-03-18T14:21'],
    [dates('2026-03-01', '2026-03-10'), '2026-02-19T00:00', '2026-03-01T00:00'],
    [dates('2026-03-17', '2026-03-20'), '2026-03-13T00:00', '2026-03-14T14:21'],
  ])('%j is compared with as much of the period before as has elapsed', (timeframe, from, to) => {
    expect(ends(previousRangeOf(timeframe, kolkata))).toEqual([`${from}+05:30`, `${to}+05:30`]);
  });

  test('keeps the time of day across a change of clocks', () => {
    expect(ends(previousRangeOf('today', at('2026-03-29T09:59:30', 'Europe/Berlin')))).toEqual([
      '2026-03-28T00:00+01:00',
      '2026-03-28T10:00+01:00',
    ]);
  });

  test('has nothing for all time, or for the future', () => {
    expect(previousRangeOf('all', kolkata)).toBeNull();
    expect(previousRangeOf(dates('2026-04-01', '2026-04-02'), kolkata)).toBeNull();
  });
});

test('in any zone, a running preset holds the present and does not overlap its comparison', () => {
  const zones = [
    'UTC',
    'Europe/Kiev',
    'America/Santiago',
    'America/Havana',
    'Asia/Kathmandu',
    'Australia/Lord_Howe',
    'Pacific/Kiritimati',
  ];
  const changesOfClocks = [
    '2026-03-08',
    '2026-03-29',
    '2026-04-04',
    '2026-09-06',
    '2026-10-03',
    '2026-10-25',
    '2026-11-01',
  ];
  const moment = fc
    .tuple(fc.constantFrom(...changesOfClocks), fc.integer({ min: -96, max: 288 }))
    .map(([day, quarters]) => Date.parse(day) + quarters * 900_000);
  fc.assert(
    fc.property(moment, fc.constantFrom(...zones), fc.constantFrom(...PRESET_NAMES), (ms, zone, preset) => {
      const now = inZone(ms, zone);
      const range = rangeOf(preset, now);
      if (preset === 'yesterday') expect(+range.to).toBe(+rangeOf('today', now).from);
      else expect(+range.from <= ms && ms < +range.to).toBe(true);
      const previous = previousRangeOf(preset, now);
      if (previous) expect(previous.from < previous.to && previous.to <= range.from).toBe(true);
      expect(allowedGranularities(range)).toContain(granularityFor(range, null));
    }),
    { seed: 2, numRuns: 2000 },
  );
});

describe('readTimeframe', () => {
  test.each<Timeframe>([...PRESET_NAMES, dates('2024-02-29', '2026-01-01')])('reads back %j', (timeframe) => {
    expect(readTimeframe(writeTimeframe(timeframe))).toEqual(timeframe);
  });

  test('puts reversed dates in order', () => {
    expect(readTimeframe('2026-03-05_2026-03-01')).toEqual(dates('2026-03-01', '2026-03-05'));
  });

  test.each([null, '', 'constructor', '{"from":1}', '2026-02-30_2026-03-01', '2026-03-01'])(
    'refuses %j',
    (text) => {
      expect(readTimeframe(text)).toBeNull();
    },
  );
});

test.each<[Timeframe, string]>([
  ['hour', 'Mar 18, 14:00 - 15:00'],
  ['24h', 'Mar 17, 15:00 - Mar 18, 15:00'],
  ['yesterday', 'Mar 17'],
  ['7d', 'Mar 12 - Mar 18'],
  ['3m', 'Dec 19, 2025 - Mar 18, 2026'],
])('%j is described as %s', (timeframe, words) => {
  expect(describeRange(rangeOf(timeframe, kolkata), kolkata)).toBe(words);
});

describe('granularity', () => {
  const berlin = at('2026-12-01T10:00', 'Europe/Berlin');
  test.each<[Timeframe, string, string]>([
    ['hour', '15min', '15min'],
    ['24h', '15min hourly', 'hourly'],
    // 49 hours: the clocks went back.
    [dates('2026-10-24', '2026-10-25'), '15min hourly', 'hourly'],
    [dates('2026-10-23', '2026-10-25'), 'hourly daily', 'daily'],
    [dates('2026-10-01', '2026-10-30'), 'hourly daily', 'daily'],
    [dates('2026-10-01', '2026-10-31'), 'daily weekly monthly', 'daily'],
    ['3m', 'daily weekly monthly', 'daily'],
    ['12m', 'daily weekly monthly', 'monthly'],
    [dates('2000-01-01', '2026-10-31'), 'weekly monthly', 'monthly'],
  ])('%j allows %s and begins with %s', (timeframe, allowed, usual) => {
    const range = rangeOf(timeframe, berlin);
    expect(allowedGranularities(range).join(' ')).toBe(allowed);
    expect(granularityFor(range, 'nonsense')).toBe(usual);
  });

  test('a choice stands only where it is allowed', () => {
    expect(granularityFor(rangeOf('3m', berlin), 'weekly')).toBe('weekly');
    expect(granularityFor(rangeOf('7d', berlin), 'weekly')).toBe('daily');
  });
});
