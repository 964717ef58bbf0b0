import fc from 'fast-check';
import { GRANULARITIES } from '../../shared/catalogue';
import { cover } from '../reports/rollups/cover';
import { Calendar } from './calendar';
import { DAY, HOUR, MINUTE } from './span';

const ZONES = [
  'UTC',
  'Europe/Berlin',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'America/Havana',
  'America/Santiago',
  'Pacific/Kiritimati',
  'Pacific/Pago_Pago',
  'Africa/Casablanca',
];
const zone = fc.constantFrom(...ZONES);
const instant = fc.integer({ min: Date.UTC(2012, 0), max: Date.UTC(2030, 0) });
const settings = { seed: 1, numRuns: 400, unbiased: true };

test.each([
  ['Europe/Berlin', '2026-03-29T12:00Z', '2026-03-29T00:00:00+01:00', 23, 23],
  ['Europe/Berlin', '2026-10-25T12:00Z', '2026-10-25T00:00:00+02:00', 25, 25],
  // Midnight is skipped, and then happens twice.
  ['America/Havana', '2026-03-08T18:00Z', '2026-03-08T01:00:00-04:00', 23, 23],
  ['America/Havana', '2026-11-01T18:00Z', '2026-11-01T00:00:00-04:00', 25, 25],
  ['Australia/Lord_Howe', '2026-04-05T01:00Z', '2026-04-05T00:00:00+11:00', 24.5, 24],
  // The day before it never took place.
  ['Pacific/Apia', '2011-12-30T12:00Z', '2011-12-31T00:00:00+14:00', 24, 24],
])('in %s the day of %s starts at %s and lasts %d hours', (name, at, start, length, buckets) => {
  const calendar = new Calendar(name);
  const day = calendar.bucket('daily', Date.parse(at));
  expect([calendar.format(day.from), (day.to - day.from) / HOUR]).toEqual([start, length]);
  expect([...calendar.buckets('hourly', day)]).toHaveLength(buckets);
});

test('a day is the date that Intl gives, a week starts on Monday and a month on its first', () => {
  fc.assert(
    fc.property(zone, instant, (timeZone, at) => {
      const calendar = new Calendar(timeZone);
      const date = new Intl.DateTimeFormat('en-CA', { timeZone }).format;
      const { from, to } = calendar.bucket('daily', at);
      expect([date(from), date(to - 1)]).toEqual([date(at), date(at)]);
      expect([date(from - 1), date(to)]).not.toContain(date(at));
      expect(new Date(date(calendar.bucket('weekly', at).from)).getUTCDay()).toBe(1);
      expect(date(calendar.bucket('monthly', at).from)).toBe(`${date(at).slice(0, 8)}01`);
      expect(Date.parse(calendar.format(at))).toBe(at);
    }),
    settings,
  );
});

test('buckets hold their instant and meet end to end', () => {
  fc.assert(
    fc.property(zone, instant, fc.constantFrom(...GRANULARITIES), (name, at, granularity) => {
      const calendar = new Calendar(name);
      const bucket = calendar.bucket(granularity, at);
      expect(bucket.from <= at && at < bucket.to).toBe(true);
      expect(calendar.bucket(granularity, bucket.to - 1)).toEqual(bucket);
      expect(calendar.bucket(granularity, bucket.to).from).toBe(bucket.to);
    }),
    settings,
  );
});

test('a cover holds every instant of its span once, in few buckets', () => {
  const length = fc.oneof(fc.integer({ min: 1, max: 40 * MINUTE }), fc.integer({ min: 1, max: 400 * DAY }));
  fc.assert(
    fc.property(zone, instant, length, (name, from, ms) => {
      const { buckets, edges } = cover(new Calendar(name), { from, to: from + ms });
      const pieces = [...buckets, ...edges].sort((a, b) => a.from - b.from);
      expect([...pieces.map((piece) => piece.from), from + ms]).toEqual([
        from,
        ...pieces.map(({ to }) => to),
      ]);
      expect(edges.length).toBeLessThanOrEqual(2);
      expect(buckets.length).toBeLessThanOrEqual(2 * (5 + 24 + 30) + 13);
    }),
    settings,
  );
});
