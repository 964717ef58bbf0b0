/** The ways round work that only a busy site, or very many sites, need. They must change no figure. */
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { Database } from '../../services/database/database';
import { enrich } from '../../services/enrich/enrich';
import { NO_FENCE } from '../../services/log/fence';
import { LogWriter } from '../../services/log/log-writer';
import { Queues } from '../../services/queue/queues';
import { BucketBuilder } from '../../services/rollup/bucket-builder';
import { LEAST_EVENTS } from '../../services/rollup/busy-quarters';
import { BusyRefresh } from '../../services/rollup/busy-refresh';
import { RollupScheduler } from '../../services/rollup/rollup-scheduler';
import { SitesRepository } from '../../services/sites/sites.repository';
import { HOUR, MINUTE, QUARTER, quarterOf } from '../../services/time/span';
import { aroundNow, CHROME, IPHONE, THE_DAY, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { addOperator, type Account } from '../support/operator';

const product = useProduct();
let operator: Account;
beforeAll(async () => void (operator = await addOperator(product.app)));
afterEach(() => jest.restoreAllMocks());

describe('a busy quarter', () => {
  const START = quarterOf(Date.now()) - 3 * HOUR;
  const pick = <T>(...values: T[]) => fc.constantFrom(...values);
  const action = fc.record({
    visitor: fc.nat(450),
    at: fc.nat(2 * QUARTER - 1).map((ms) => START + ms),
    kind: pick(
      'pageview',
      'pageview',
      'pageview',
      'signup',
      'outbound_link',
      'ping',
      'identify',
      'pay',
      'refund',
    ),
    page: fc.oneof(fc.nat(3), fc.nat(300)),
    referrer: pick('', 'https://www.google.com/', 'https://forum.example.net/'),
    amount: pick(0, 5, 5, 20),
  });
  let site: TestSite;
  let sent = 0;
  const views: any[] = [];
  const sales: any[] = [];

  async function post(actions: any[]) {
    const events = [];
    for (const { visitor, at: timestamp, kind, page, referrer, amount } of actions) {
      const id = `e${sent++}`;
      const visitor_id = `v${visitor}`;
      const user_agent = page % 3 ? CHROME : IPHONE;
      const event = { event_id: id, visitor_id, timestamp, path: `/${page}`, referrer, user_agent };
      if (kind === 'pay') {
        const buyer = page % 2 ? { footfall_visitor_id: visitor_id } : { customer_id: `c${page % 5}` };
        sales.push({ transaction_id: id, amount, currency: 'USD', timestamp, ...buyer });
        await site.server.ok('POST', 'payments', sales.at(-1));
      } else if (kind === 'refund' && sales.length > 0) {
        const sale = sales[page % sales.length];
        await site.server.ok('POST', 'payments', { ...sale, refunded: true, refund_id: id, timestamp });
      } else if (kind === 'ping') {
        const view = views[page % views.length];
        const ping = { type: 'engagement', pageview_id: view.event_id, scroll_depth: sent % 100 };
        events.push({ ...view, ...ping, event_id: id, timestamp: view.timestamp + page * 1000 });
      } else if (kind === 'identify') {
        events.push({ ...event, type: 'identify', properties: { customer_id: `c${page % 5}` } });
      } else {
        events.push({
          ...event,
          event_name: kind,
          properties: { url: `https://out.example/${page}`, goal_value: amount },
        });
        if (kind === 'pageview') views.push(event);
      }
    }
    if (events.length > 0) expect((await site.post(events)).rejected).toEqual([]);
  }

  async function expectNoDifference() {
    await site.settle();
    const { id } = await operator.ok('POST', 'admin/replays', { site: site.id, kind: 'verify' });
    const read = () => operator.ok('GET', `admin/replays/${id}`);
    await until(async () => (await read()).finished_at, read);
    const { outcome } = await read();
    expect(outcome).toMatchObject({ differences: [], skipped: 0 });
    expect(outcome.checked).toBeGreaterThan(3);
  }

  /** Counts how the two quarters are brought up to date from now on. */
  function watch() {
    const tally = jest.spyOn(BucketBuilder.prototype, 'tallyQuarters');
    const calls = () => tally.mock.calls.filter(([{ from }]) => from < START + 2 * QUARTER);
    return {
      patches: () => calls().filter(([, visitors]) => visitors).length,
      recounts: () => calls().filter(([, visitors]) => !visitors).length,
    };
  }

  beforeAll(async () => {
    // These tests watch the counting, which they cannot do on another thread.
    jest.spyOn(BusyRefresh.prototype as any, 'start').mockImplementation(() => {});
    site = await product.addSite({ timezone: 'Asia/Kathmandu' });
    await site.goal('Signed up', 'event_name', 'is', 'signup');
    await site.goal('Stayed', 'duration', 'is', '', { conditions: { min_seconds: 10 * 60 } });
    for (const seed of [1, 2, 3, 4]) {
      const actions = fc.sample(action, { seed, numRuns: 2 * LEAST_EVENTS, unbiased: true });
      await post(
        actions.map((each) => ({ ...each, visitor: each.visitor + (seed % 2) * 400, kind: 'pageview' })),
      );
    }
    await site.settle();
  });

  test('is patched, never counted again, and equals the log after any late event, ping, sale or refund', async () => {
    const seen = watch();
    // Few visitors, so that their visits, sales and refunds bear on each other.
    const few = action.map((each) => ({ ...each, visitor: 430 * (each.visitor % 3) + (each.visitor % 7) }));
    for (const [round, actions] of fc
      .sample(fc.array(few, { minLength: 1, maxLength: 8 }), { seed: 5, numRuns: 45, unbiased: true })
      .entries()) {
      await post(actions);
      // Without a wait, the next events reach the log while these are being counted.
      if (round % 3 === 2) await site.settle();
      if (round % 15 === 14) await expectNoDifference();
    }
    expect(sales.length).toBeGreaterThan(10);
    expect(seen.patches()).toBeGreaterThan(20);
    expect(seen.recounts()).toBe(0);
  });

  test('keeps a value whose money adds up to nothing, and drops one that has lost its last visit', async () => {
    const seen = watch();
    const sale = { amount: 7, transaction_id: 'even', footfall_visitor_id: 'buyer' };
    await site.send({ visitor_id: 'buyer', path: '/even', timestamp: START - HOUR });
    await site.pay(
      { ...sale, timestamp: START + MINUTE },
      { ...sale, refunded: true, timestamp: START + 2 * MINUTE },
    );
    await site.send(
      { visitor_id: 'reader', path: '/even', timestamp: START + MINUTE },
      { visitor_id: 'other', path: '/gone', timestamp: START + MINUTE },
    );
    await site.send(
      { visitor_id: 'reader', timestamp: START + 2 * MINUTE },
      { visitor_id: 'other', timestamp: START + 2 * MINUTE },
    );
    const [from, to] = [START, START + QUARTER].map((at) => new Date(at).toISOString());
    const exits = await site.by('exit_page', 'visitors', { from, to });
    expect([exits['/even'], exits['/gone']]).toEqual([0, undefined]);
    expect(seen.patches()).toBeGreaterThan(0);
    await expectNoDifference();
  });

  test('is counted again, and holds nothing up, when a change of the schema comes in the middle of a patch', async () => {
    const { tallyQuarters } = BucketBuilder.prototype;
    const waiting = async () =>
      (
        await product.app.sql(
          `SELECT FROM pg_locks WHERE relation = 'events'::regclass AND mode = 'AccessExclusiveLock'
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
        )
      ).length;
    let change: Promise<unknown> | undefined;
    const seen = watch();
    jest.mocked(BucketBuilder.prototype.tallyQuarters).mockImplementationOnce(async function (
      this: BucketBuilder,
      ...given
    ) {
      change = product.app.nest.get(Database).transaction((tx) => tx.query('LOCK TABLE events'));
      await until(waiting, waiting);
      return tallyQuarters.apply(this, given);
    });
    await site.send({ visitor_id: 'meanwhile', timestamp: START + MINUTE });
    await change;
    expect([seen.patches(), seen.recounts()]).toEqual([1, 1]);
    await expectNoDifference();
  });

  test('is counted again when its currency changes', async () => {
    const seen = watch();
    await site.owner.ok('PATCH', `${site.root}/revenue-settings`, { currency: 'EUR' });
    await site.pay({ amount: 3, currency: 'EUR', transaction_id: 'euro', timestamp: START + MINUTE });
    expect((await site.metrics(aroundNow())).revenue).toBe(3);
    expect(seen.recounts()).toBeGreaterThan(0);
    await expectNoDifference();
  });
});

describe('many sites', () => {
  const context = {
    domains: [],
    hashRouting: false,
    locate: () => ({ country: null, region: null, city: null }),
  };
  function entry(event_id: string, visitor_id: string) {
    const at = Date.parse(`${THE_DAY.from}T12:00Z`);
    const event = {
      type: 'event',
      event_name: 'pageview',
      url: 'https://example.com/',
      event_id,
      visitor_id,
      at,
    };
    return { event, enrichment: enrich({ ...event, user_agent: CHROME } as any, context) } as any;
  }
  const stored = async ({ id }: TestSite) => (await product.app.nest.get(SitesRepository).find(id))!;

  test('share a write, which leaves out repeats, a locked site and one whose fence has moved', async () => {
    const sites = await Promise.all([1, 2, 3, 4].map(() => product.addSite({ timezone: 'UTC' })));
    const [first, second, locked, moved] = await Promise.all(sites.map(stored));
    await sites[1]!.send({ event_id: 'x', visitor_id: 'b' });
    const entries = [entry('x', 'a'), entry('y', 'b'), entry('y', 'c')];

    const written = await product.app.nest.get(Database).transaction(async (tx) => {
      await tx.query('SELECT FROM projects WHERE id = $1 FOR NO KEY UPDATE', [locked!.id]);
      return product.app.nest
        .get(LogWriter)
        .appendMany([
          ...[first!, second!, locked!].map((site) => ({ site, entries, fence: NO_FENCE })),
          { site: moved!, entries, fence: { ...NO_FENCE, erasedAt: 1 } },
        ]);
    });
    expect([...written]).toEqual([first!.id, second!.id]);
    await Promise.all(sites.map((site) => site.settle()));
    const metrics = await Promise.all(sites.map((site) => site.metrics()));
    expect(metrics.map(({ visitors, pageviews }) => [visitors, pageviews])).toEqual([
      [2, 2],
      [1, 2],
      [0, 0],
      [0, 0],
    ]);
    const usage = await product.app.sql('SELECT events FROM account_usage WHERE site = ANY($1)', [
      sites.map(({ id }) => id),
    ]);
    expect(usage).toEqual([{ events: 2 }, { events: 2 }]);
  });

  test('a quiet site that nobody reads gets its turn among busy ones, and behind a long queue', async () => {
    jest.spyOn(product.app.nest.get(Queues).rollup, 'getWaitingCount').mockResolvedValue(6);
    const scheduler = product.app.nest.get(RollupScheduler);
    const site = await product.addSite({ timezone: 'UTC' });
    const { id } = await stored(site);
    const crowd = Array.from({ length: 3 }, () => randomUUID());
    const busy = setInterval(() => crowd.forEach((each) => scheduler.requestSoon(each)), 2);
    await site.post([{}]);
    const counted = () => product.app.sql('SELECT FROM rollup_heads WHERE project_id = $1', [id]);
    await until(async () => (await counted()).length, counted).finally(() => clearInterval(busy));
    expect((await site.metrics()).pageviews).toBe(1);
  });

  test('a site whose turn does not come is counted as soon as someone reads it', async () => {
    jest.spyOn(product.app.nest.get(RollupScheduler), 'requestSoon').mockImplementation(() => {});
    const site = await product.addSite({ timezone: 'UTC' });
    await site.post([{}]);
    const pageviews = async () => (await site.metrics()).pageviews;
    expect(await until(pageviews, pageviews)).toBe(1);
  });
});
