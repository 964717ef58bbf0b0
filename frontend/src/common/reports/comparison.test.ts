import fc from 'fast-check';
import { DateTime } from 'luxon';
import {
  baselineOf,
  comparedRangeOf,
  readComparison,
  samePartOf,
  writeComparison,
  type Comparison,
} from './comparison';
import {
  hourFrom,
  inZone,
  PRESET_NAMES,
  rangeOf,
  readTimeframe,
  writeTimeframe,
  type Range,
  type Timeframe,
} from './timeframe';

const at = (time: string) => DateTime.fromISO(time, { zone: 'Europe/Berlin' });
const ends = (range: Range | null) =>
  range && [range.from, range.to].map((time) => time.toFormat('yyyy-MM-dd HH:mm')).join(' to ');
const dates = (first: string, last = first) => ({ first, last });

test.each<[string, Timeframe, Comparison, string | null]>([
  ['2026-03-18T14:20', 'today', 'disabled', '2026-03-17 00:00 to 2026-03-17 14:21'],
  ['2026-03-18T14:20', '7d', 'year', '2025-03-12 00:00 to 2025-03-18 14:21'],
  ['2026-03-18T14:20', 'yesterday', 'year', '2025-03-17 00:00 to 2025-03-18 00:00'],
  ['2028-02-28T23:59', 'today', 'year', '2027-02-28 00:00 to 2027-03-01 00:00'],
  ['2028-02-29T10:00', 'today', 'year', '2027-02-28 00:00 to 2027-02-28 10:01'],
  ['2026-03-18T14:20', 'today', dates('2026-03-11'), '2026-03-11 00:00 to 2026-03-11 14:21'],
  ['2028-02-29T10:00', '24h', 'year', '2027-02-28 11:00 to 2027-03-01 10:01'],
  // Clocks went forward that morning.
  ['2026-03-29T14:20', 'today', dates('2026-03-22'), '2026-03-22 00:00 to 2026-03-22 14:21'],
  ['2026-03-18T14:20', 'today', dates('2026-03-01', '2026-03-05'), '2026-03-01 00:00 to 2026-03-06 00:00'],
  ['2026-03-18T14:20', 'all', 'year', null],
])('at %s, %j against %j is measured by %s', (now, timeframe, comparison, expected) => {
  expect(ends(baselineOf(timeframe, comparison, at(now)))).toBe(expected);
});

test('the same part of a shorter month is all of it', () => {
  const february = { from: at('2026-02-01'), to: at('2026-03-01') };
  const part = (now: string) => ends(samePartOf(february, at('2026-03-01'), at(now)));
  expect(part('2026-03-10T08:00')).toBe('2026-02-01 00:00 to 2026-02-10 08:01');
  expect(part('2026-03-31T08:00')).toBe('2026-02-01 00:00 to 2026-03-01 00:00');
});

test('a baseline is never empty, and is the start of the period that the chart draws', () => {
  const zones = ['UTC', 'America/Santiago', 'America/Havana', 'Asia/Kathmandu', 'Australia/Lord_Howe'];
  const moment = fc
    .tuple(
      fc.constantFrom('2026-03-08', '2026-04-04', '2026-09-06', '2026-11-01', '2028-02-28', '2029-02-28'),
      fc.integer({ min: -96, max: 288 }),
    )
    .map(([day, quarters]) => Date.parse(day) + quarters * 900_000);
  const comparisons = fc.constantFrom<Comparison>('previous', 'year', dates('2025-09-07'));
  const presets = fc.constantFrom(...PRESET_NAMES.filter((name) => name !== 'all'));
  fc.assert(
    fc.property(moment, fc.constantFrom(...zones), presets, comparisons, (ms, zone, preset, comparison) => {
      const now = inZone(ms, zone);
      const whole = comparedRangeOf(preset, comparison, now)!;
      const part = baselineOf(preset, comparison, now);
      expect(whole.from < whole.to).toBe(true);
      if (part) expect(+part.from === +whole.from && part.from < part.to && part.to <= whole.to).toBe(true);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

test('a comparison is read back, and nonsense disables it', () => {
  for (const comparison of ['disabled', 'previous', 'year', dates('2026-01-01')] as const) {
    expect(readComparison(writeComparison(comparison))).toEqual(comparison);
  }
  expect(['7d', '2026-02-30_2026-03-01', ''].map(readComparison)).toEqual(Array(3).fill('disabled'));
});

test('each of the two hours called 02:00 is a timeframe of its own', () => {
  for (const start of [Date.parse('2026-10-25T00:00Z'), Date.parse('2026-10-25T01:00Z')]) {
    const { from, to } = rangeOf(readTimeframe(writeTimeframe(hourFrom(start)))!, at('2026-12-01'));
    expect([from.hour, +from, +to]).toEqual([2, start, start + 3_600_000]);
  }
  expect(readTimeframe('2026-10-25T25:00Z')).toBeNull();
});
