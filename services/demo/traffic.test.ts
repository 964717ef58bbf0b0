import { enrich } from '../enrich/enrich';
import type { Enrichment } from '../enrich/enriched';
import { openGeo } from '../enrich/geo';
import { generateTraffic, type TrafficItem, type TrafficOptions } from './traffic';
import { addressIn, COUNTRIES } from './traffic/countries';
import { Random } from './traffic/random';
import { DAY } from './traffic/rhythm';

const from = Date.parse('2026-03-02T09:17:00Z');
const to = from + 90 * DAY;
const base = { seed: 7, domain: 'example.com', from, to, events: 4000 };

const generate = (options: Partial<TrafficOptions> = {}) => [...generateTraffic({ ...base, ...options })];
const timeOf = (item: TrafficItem) => Date.parse(('event' in item ? item.event : item.payment).timestamp);
const eventsOf = (items: TrafficItem[]) => items.flatMap((item) => ('event' in item ? [item.event] : []));
const distinct = (values: unknown[]) => new Set(values).size;

const items = generate();

test('a seed gives the same traffic again, and another seed shares no id with it', () => {
  expect(generate()).toEqual(items);
  const ids = eventsOf([...items, ...generate({ seed: 8 })]).map((event) => event.event_id);
  expect(distinct(ids)).toBe(ids.length);
});

test('items come in time order, inside the window', () => {
  const times = items.map(timeOf);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times[0]).toBeGreaterThanOrEqual(from);
  expect(times.at(-1)).toBeLessThan(to);
});

test("windows of one story agree where they overlap, and go on past the story's end", () => {
  const start = from + 40.3 * DAY;
  const later = generate({ from: start, to: to + 5 * DAY, story: { from, to } });
  expect(later.filter((item) => timeOf(item) < to)).toEqual(items.filter((item) => timeOf(item) >= start));
  expect(later.filter((item) => timeOf(item) >= to + 4 * DAY).length).toBeGreaterThan(20);
});

test('each ping belongs to a page view, and leaving pings out changes nothing else', () => {
  const isPing = (item: TrafficItem) => 'event' in item && item.event.type === 'engagement';
  expect(generate({ pings: false })).toEqual(items.filter((item) => !isPing(item)));

  const byId = new Map(eventsOf(items).map((event) => [event.event_id, event]));
  const pings = eventsOf(items.filter(isPing));
  expect(pings.length).toBeGreaterThan(3000);
  for (const { pageview_id, url, visitor_id } of pings) {
    expect(byId.get(pageview_id!)).toMatchObject({ event_name: 'pageview', url, visitor_id });
  }
});

test.each([1, 7, 365])('%d days hold about as many events as asked for', (days) => {
  const { length } = eventsOf(generate({ to: from + days * DAY, events: 10_000, pings: false }));
  expect(Math.abs(length / 10_000 - 1)).toBeLessThan(0.1);
});

test('an empty window has no traffic', () => {
  expect(generate({ to: from })).toEqual([]);
});

describe('a quarter of a year', () => {
  const quarter = generate({ events: 30_000, pages: 500, referrers: 100, pings: false });
  const locate = openGeo(null);

  test('is all people, and fills the long tails and the channel groups', () => {
    const views = eventsOf(quarter).filter((event) => event.event_name === 'pageview');
    const results = views.map((view) => enrich(view as any, { domains: ['example.com'], locate }));
    expect(results).not.toContain('bot');
    const count = (name: keyof Enrichment) => distinct(results.map((result) => (result as Enrichment)[name]));
    expect(count('page')).toBeGreaterThan(490);
    expect(count('referrer')).toBeGreaterThan(100);
    expect(count('channel_group')).toBeGreaterThanOrEqual(9);
    expect(count('device')).toBe(3);
  });

  test('has renewals and refunds, each after its sale', () => {
    const customers = new Map<string, string>();
    const seen = { renewals: 0, refunds: 0 };
    for (const item of quarter) {
      if (!('payment' in item)) continue;
      const { customer_id, transaction_id, renewal, refunded } = item.payment;
      expect(customers.has(customer_id)).toBe(Boolean(renewal || refunded));
      if (refunded) expect(customers.get(customer_id)).toBe(transaction_id);
      customers.set(customer_id, transaction_id);
      seen.renewals += Number(Boolean(renewal));
      seen.refunds += Number(Boolean(refunded));
    }
    expect(seen.renewals).toBeGreaterThan(0);
    expect(seen.refunds).toBeGreaterThan(0);
  });

  // Networks change hands, so a newer database may move a few.
  test('comes from networks that the bundled database places in their countries', () => {
    const random = new Random(1, 1);
    const draws = COUNTRIES.flatMap((country) => Array(20).fill(country));
    const right = draws.filter((country) => locate(addressIn(random, country)).country === country.code);
    expect(right.length / draws.length).toBeGreaterThan(0.9);
  });
});
