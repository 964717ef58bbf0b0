import fc from 'fast-check';
import { beaconSchema, compiled, isPageUrl, serverEventSchema } from './schemas';

const ODD = [null, '', ' ', ' A ', 0, -1.5, 1e21, '12', true, [], {}, '😀'.repeat(300), 'x'.repeat(9000)];
const GOOD = {
  event_id: ['e', 7],
  visitor_id: ['v'],
  page_title: ['Home', 404],
  referrer: ['https://example.org/'],
  screen_width: [1440, '390', 392.7],
  locale: ['sv'],
  properties: [
    { plan: 'pro' },
    { revenue: 5, currency: 'eur' },
    { revenue: '5' },
    JSON.parse('{"__proto__":1}'),
  ],
  type: ['event', 'engagement', 'identify'],
  scroll_depth: [50, 101],
  ip: ['192.0.2.1', '192.0.2.1:80, 10.0.0.1', '[::1]:80', 'unknown', '1.2.3'],
  user_agent: ['curl'],
  timestamp: ['2020-06-10T12:00:00.000Z', '2020-02-30T12:00:00Z', 1_600_000_000, '1600000000000'],
  unknown: ['ignored'],
};

test.each([
  ['beacon', beaconSchema],
  ['serverEvent', serverEventSchema],
] as const)('the compiled %s gives the values and the faults that its schema gives', (name, schema) => {
  const mostly = (...good: unknown[]) =>
    fc.oneof(
      { weight: 12, arbitrary: fc.constantFrom(...good) },
      { weight: 1, arbitrary: fc.constantFrom(...ODD) },
    );
  const events = fc.record(
    {
      website_id: mostly(' SITE '),
      event_name: mostly('pageview', ' refund '),
      url: mostly('https://example.com/', ' HTTP://bücher.example/a '),
      ...Object.fromEntries(Object.entries(GOOD).map(([field, good]) => [field, mostly(...good)])),
    },
    { requiredKeys: ['website_id', 'event_name', 'url'] },
  );
  const outcomes = new Set<boolean>();
  fc.assert(
    fc.property(events, (event) => {
      const [quick, plain] = [compiled[name].safeParse(event), schema.safeParse(event)];
      expect([quick.data, quick.error?.issues]).toEqual([plain.data, plain.error?.issues]);
      outcomes.add(plain.success);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(outcomes.size).toBe(2);
});

test('an address is accepted exactly when it parses', () => {
  const parts = fc.constantFrom(...'a com . . - 1 0x xn-- / : @ # % ü [ \\'.split(' '), ' ');
  const parses = (url: string) => {
    try {
      return Boolean(new URL(url));
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(fc.string({ unit: parts, maxLength: 6 }), (rest) => {
      expect(isPageUrl(`https://${rest}`)).toBe(parses(`https://${rest}`));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
