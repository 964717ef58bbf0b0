/** Seeded traffic, delivered in different ways, must give one answer: by brute force, rollups and DuckDB. */
import fc from 'fast-check';
import { Database } from '../../services/database/database';
import { activeGoalRules } from '../../services/goals/goal-rules';
import type { Query, Ranking } from '../../services/reports/query';
import { RollupEngine } from '../../services/reports/rollups/rollup-engine';
import { ScanEngine } from '../../services/reports/scan/scan-engine';
import { sealDueBuckets } from '../../services/rollup/seal';
import { SitesRepository } from '../../services/sites/sites.repository';
import { Calendar } from '../../services/time/calendar';
import { DAY, HOUR, MINUTE, overlap, type Span } from '../../services/time/span';
import { DIMENSION_NAMES } from '../../shared/catalogue';
import { CHROME, IPHONE, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
// The traffic ends about now, so that it crosses from old days, read whole, to recent ones, built from quarters.
const END = Math.floor(Date.now() / HOUR) * HOUR;
const START = END - 70 * DAY;

const pick = <T>(...values: T[]) => fc.constantFrom(...values);
const step = fc.record({
  gap: pick(0, 1000, 7 * MINUTE, 30 * MINUTE, 31 * MINUTE, 5 * HOUR),
  name: pick(
    'pageview',
    'pageview',
    'pageview',
    'signup',
    'conversion',
    'outbound_link',
    'ping',
    'pay',
    'renew',
    'refund',
  ),
  page: fc.nat(12),
  query: pick(
    '',
    '',
    '?utm_source=news&utm_medium=email&utm_campaign=c',
    '?ref=friend',
    '?gclid=1&utm_term=t&utm_content=x',
  ),
  referrer: pick('', 'https://www.google.com/', 'https://forum.example.net/'),
  depth: fc.nat(100),
});
const visit = fc.record({
  visitor: fc.nat(150),
  ago: pick(66, 35, 20, 4, 2, 1).chain((days) =>
    fc.nat(24 * 60).map((minutes) => days * DAY - minutes * MINUTE),
  ),
  mobile: fc.boolean(),
  steps: fc.array(step, { minLength: 1, maxLength: 8 }),
});

function traffic(seed: number) {
  const events: any[] = [];
  const payments: any[] = [];
  for (const { visitor, ago, mobile, steps } of fc.sample(visit, { seed, numRuns: 350, unbiased: true })) {
    let timestamp = END - ago;
    let lastView: string | undefined;
    for (const { gap, name, page, query, referrer, depth } of steps) {
      if ((timestamp += gap) >= END) break;
      const visitor_id = `v${visitor}`;
      if (['pay', 'renew', 'refund'].includes(name)) {
        const transaction_id = `t${name === 'refund' ? payments.length >> 1 : payments.length}`;
        const kind = {
          renewal: name === 'renew',
          refunded: name === 'refund',
          refund_id: `r${payments.length}`,
        };
        payments.push({
          transaction_id,
          amount: depth + 0.25,
          timestamp,
          footfall_visitor_id: visitor_id,
          customer_id: `c${page}`,
          ...kind,
        });
        continue;
      }
      const event_id = `e${events.length}`;
      const client = mobile
        ? { user_agent: IPHONE, ip: '81.2.69.160', locale: 'en-GB', screen_width: 393, screen_height: 852 }
        : { user_agent: CHROME };
      const url = `https://${page % 2 ? 'app.' : ''}example.com/${page}${query}`;
      const ping = name === 'ping' && { type: 'engagement', pageview_id: lastView, scroll_depth: depth };
      events.push({
        event_id,
        event_name: name,
        visitor_id,
        timestamp,
        url,
        referrer,
        properties: { url: `https://out.example/${page}`, goal_value: depth / 7 },
        ...client,
        ...ping,
      });
      if (name === 'pageview') lastView = event_id;
    }
  }
  return { events, payments };
}

/** The definitions of docs/metrics.md, the slow way. */
function bruteForce(events: any[], { from, to }: Span) {
  const within = (at: number) => at >= from && at < to;
  const runs: { start: number; end: number; events: any[] }[] = [];
  const open = new Map();
  for (const event of events.toSorted(
    (a, b) => a.timestamp - b.timestamp || (a.event_id < b.event_id ? -1 : 1),
  )) {
    let run = open.get(event.visitor_id);
    if (!run || event.timestamp - run.end > 30 * MINUTE || event.timestamp - run.start > DAY) {
      if (event.type) continue;
      open.set(event.visitor_id, (run = { start: event.timestamp, events: [] }));
      runs.push(run);
    }
    run.end = event.timestamp;
    if (!event.type) run.events.push(event);
  }
  const isView = (event: any) => event.event_name === 'pageview';
  const visits = runs.filter((run) => run.events.some(isView) && within(run.start));
  const counted = events.filter((event) => !event.type && within(event.timestamp));
  const conversions = counted.filter(
    (event) =>
      ['signup', 'conversion'].includes(event.event_name) ||
      (isView(event) && new URL(event.url).pathname.startsWith('/1')),
  );
  const depths = counted
    .map((view) =>
      events.filter((ping) => ping.pageview_id === view.event_id && ping.timestamp - view.timestamp <= DAY),
    )
    .flatMap((pings) => (pings.length > 0 ? Math.max(...pings.map((ping) => ping.scroll_depth)) : []));
  const distinct = (list: any[]) => new Set(list.map((event) => event.visitor_id)).size;
  return {
    visitors: distinct(counted.filter(isView)),
    pageviews: counted.filter(isView).length,
    events: counted.length,
    visits: visits.length,
    bounces: visits.filter((run) => run.events.length === 1).length,
    visit_ms: visits.reduce((sum, run) => sum + run.end - run.start, 0),
    conversions: conversions.length,
    converting_visitors: distinct(conversions),
    scroll_sum: depths.reduce((sum, depth) => sum + depth, 0),
    scroll_count: depths.length,
  };
}

async function queryOf(testSite: TestSite, range: Span): Promise<Query> {
  const site = (await product.app.nest.get(SitesRepository).find(testSite.id))!;
  return { site, range, filters: [], goals: await activeGoalRules(product.app.nest.get(Database), site) };
}

const RANGES: Span[] = [
  { from: START, to: END + 40 * DAY },
  { from: END - 20 * DAY + 7 * HOUR + 123_456, to: END - 3 * HOUR - 654_321 },
  { from: END - DAY, to: END },
];

describe.each([
  [1, 'America/St_Johns'],
  [2, 'Pacific/Chatham'],
])('seed %i in %s', (seed, timezone) => {
  const { events, payments } = traffic(seed);
  let inOrder: TestSite;
  let shuffled: TestSite;

  beforeAll(async () => {
    [inOrder, shuffled] = [await product.addSite({ timezone }), await product.addSite({ timezone })];
    const addGoals = async (site: TestSite) => {
      await site.goal('Signed up', 'event_name', 'is', 'signup');
      await site.goal('Stayed', 'duration', 'is', '', {
        conditions: { min_seconds: 600 },
        count_as_conversion: false,
      });
      await site.goal('Ones', 'page_url', 'starts_with', '/1');
    };
    await addGoals(inOrder);
    await inOrder.send(...events.slice(0, 1000));
    await inOrder.send(...events.slice(1000));
    await inOrder.pay(...payments);

    const twice = [...events, ...payments, ...events.slice(0, 200), ...payments.slice(0, 40)];
    const [mixed] = fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed, numRuns: 1 });
    for (let round = 0; round < 5; round++) {
      const part = mixed!.filter((_, index) => index % 5 === round);
      await shuffled.post(part.filter((item) => item.event_id));
      await shuffled.pay(...part.filter((item) => !item.event_id));
      if (round === 2) await addGoals(shuffled);
    }
  }, 120_000);

  async function compareAll() {
    const [rollups, scans] = [product.app.nest.get(RollupEngine), product.app.nest.get(ScanEngine)];
    const rankings = fc.sample(
      fc.record({
        sort: pick<Ranking['sort']>('visitors', 'visitors', 'pageviews', 'revenue', 'value'),
        order: pick<Ranking['order']>('desc', 'desc', 'asc'),
        limit: pick(2, 1000),
        offset: pick(0, 0, 1),
        search: pick('', '', '', '1'),
      }),
      { seed, numRuns: DIMENSION_NAMES.length * RANGES.length, unbiased: true },
    );
    for (const range of RANGES) {
      const [plain, mixed] = [await queryOf(inOrder, range), await queryOf(shuffled, range)];
      const days = [...new Calendar(timezone).buckets('daily', range)].map((day) => overlap(day, range));
      for (const spans of [[range], days]) {
        const totals = await rollups.totals(mixed, spans);
        expect(totals).toMatchObject(spans.map((span) => bruteForce(events, span)));
        expect(await scans.totals(mixed, spans)).toEqual(totals);
        expect(await rollups.totals(plain, spans)).toEqual(totals);
      }
      for (const dimension of DIMENSION_NAMES) {
        const ranking = { dimension, ...rankings.pop()! };
        const { rows, totalRows, totals } = await scans.rank(plain, ranking);
        const expected = {
          rows,
          totalRows,
          totals: { visitors: totals.visitors, unattributed_revenue: totals.unattributed_revenue },
        };
        expect([ranking, await rollups.rank(mixed, ranking)]).toMatchObject([ranking, expected]);
      }
    }
  }

  test('the traffic is rich enough to tell', () => {
    const totals = bruteForce(events, RANGES[2]!);
    expect(Math.min(...Object.values(totals))).toBeGreaterThan(0);
    expect(payments.length).toBeGreaterThan(100);
  });

  test('every metric and dimension agrees, as the buckets stand', compareAll, 120_000);

  test('and again once they are sealed, and old fine sheets are dropped', async () => {
    const { site } = await queryOf(shuffled, RANGES[0]!);
    const due = () =>
      product.app.sql(
        'SELECT grain FROM rollup_totals WHERE project_id = $1 AND seal_at IS NOT NULL AND ends_at < now()',
        [site.id],
      );
    await until(async () => (await due()).length === 0, due);
    const sealed = await product.app.sql(
      'SELECT DISTINCT grain FROM rollup_dimensions WHERE project_id = $1',
      [site.id],
    );
    expect(sealed).toHaveLength(4);

    const threeDaysOn = Date.now() + 3 * DAY;
    const fine = async () =>
      (await product.app.sql('SELECT FROM rollup_dimensions_15min WHERE project_id = $1', [site.id])).length;
    const before = await fine();
    await product.app.nest
      .get(Database)
      .transaction((tx) => sealDueBuckets(tx, site.id, Infinity, threeDaysOn));
    expect(await fine()).toBeLessThan(before);
    await compareAll();
  }, 120_000);
});
