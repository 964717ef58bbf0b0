/** What a plan meters and limits. */
import fc from 'fast-check';
import { Chores } from '../../services/processes/chores';
import { TEST_VISITOR_PREFIX } from '../../shared/test-tools';
import { PlanRetention } from '../../services/billing/plan-retention';
import { UsageNotices } from '../../services/billing/usage-notices';
import { Batcher } from '../../services/ingest/batcher';
import { RetentionService } from '../../services/removal/retention.service';
import { useProductWithBilling } from '../support/billing';
import { CHROME, TestSite, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { daysAgo, lately } from '../support/providers/books';
import { iso } from '../support/providers/shop';

const views = (count: number) => Array.from({ length: count }, () => ({}));
const confirm = 'example.com';

describe('with billing', () => {
  const { product, around, newAccount } = useProductWithBilling({
    freeEvents: 10,
    paidSites: 3,
    retentionDays: { '50k': 30, '100k': 90 },
  });
  type Account = Awaited<ReturnType<typeof newAccount>>;
  const usageOf = async (account: Account) => (await account.billing()).usage;
  const join = (site: TestSite, { id }: Account) =>
    product.app.sql(
      `INSERT INTO memberships (project_id, user_id, role) SELECT id, $2, 'viewer' FROM projects WHERE public_id = $1`,
      [site.id, id],
    );
  const transfer = (site: TestSite, { email }: Account) =>
    site.owner.call('POST', `${site.root}/transfer`, { confirm, email });
  // The tests run each sweep themselves.
  beforeAll(() => product.app.nest.get(Chores).stop('billing'));
  afterEach(() => void (around.month = '2026-06-01'));

  test('meters each event once, however it is repeated and batched', async () => {
    const account = await newAccount();
    await account.subscribe();
    const sites = [await TestSite.add(account.caller), await TestSite.add(account.caller)];
    const batch = fc.record({ site: fc.nat(1), ids: fc.array(fc.nat(60), { minLength: 1, maxLength: 12 }) });
    const batches = fc.sample(batch, { seed: 8, numRuns: 30 });
    await Promise.all(
      batches.map(({ site, ids }) => sites[site]!.post(ids.map((id) => ({ event_id: `e${id}` })))),
    );
    for (const site of sites) await site.settle();

    const distinct = new Set(batches.flatMap(({ site, ids }) => ids.map((id) => `${site} ${id}`)));
    const usage = await usageOf(account);
    expect(usage.events).toBe(distinct.size);
    const reported = await Promise.all(sites.map(async (site) => (await site.metrics()).pageviews));
    expect(usage.by_site.map(({ events }: any) => events)).toEqual(reported.sort((a, b) => b - a));
  });

  test('does not meter bots, pings, identify calls, payments, imported history or test data', async () => {
    const account = await newAccount();
    const site = await TestSite.add(account.caller);
    await site.send({}, { event_name: 'signup' }, { user_agent: 'Googlebot/2.1' });
    await site.beacon({ type: 'identify', event_name: 'identify', properties: { user_id: '7' } });
    await site.pay({ transaction_id: 't', amount: 5 });
    const event = {
      type: 'event' as const,
      event_name: 'pageview',
      url: 'https://example.com/',
      at: daysAgo(1),
    };
    const sent = { ...event, user_agent: CHROME, visitor_id: 'v', from_browser: false };
    await product.app.nest.get(Batcher).add(
      site.id,
      [
        { ...sent, event_id: 'ping', type: 'engagement', event_name: 'engagement', engagement_time_ms: 5 },
        { ...sent, event_id: 'old', import_id: site.id },
        { ...sent, event_id: 'made up', visitor_id: `${TEST_VISITOR_PREFIX}1`, import_id: site.id },
        // A sender cannot get events for nothing by naming its visitors so.
        { ...sent, event_id: 'claimed', visitor_id: `${TEST_VISITOR_PREFIX}2` },
      ],
      { urgent: true },
    );
    await site.settle();
    expect((await site.metrics({ from: iso(event.at), to: iso(event.at + 1) })).pageviews).toBe(3);
    expect((await usageOf(account)).events).toBe(3);
  });

  test('keeps usage through a reset, a transfer and a deletion, and starts anew each month', async () => {
    const [account, heir] = [await newAccount(), await newAccount()];
    const site = await TestSite.add(account.caller);
    await site.send(...views(3));
    await account.caller.ok('POST', `${site.root}/reset`, { confirm });
    await site.send({});
    await join(site, heir);
    expect((await transfer(site, heir)).status).toBeLessThan(300);
    await site.send(...views(2));
    await heir.caller.ok('DELETE', `${site.root}?confirm=${confirm}`);
    expect(await usageOf(account)).toMatchObject({
      events: 4,
      sites: 0,
      by_site: [{ name: null, events: 4 }],
    });
    expect((await usageOf(heir)).events).toBe(2);

    around.month = '2026-07-01';
    const { events, months } = await usageOf(account);
    expect([events, months.length, months[0].month]).toEqual([0, 12, '2025-08-01']);
    expect(months[10]).toEqual({ month: '2026-06-01', events: 4 });
  });

  test('tells once at 80% and once at 100%, and then drops nothing and charges nothing', async () => {
    const account = await newAccount();
    const site = await TestSite.add(account.caller);
    const notices = product.app.nest.get(UsageNotices);
    const levels = [];
    for (const count of [7, 1, 1, 1, 40]) {
      await site.send(...views(count));
      await Promise.all([notices.sweep(), notices.sweep()]);
      levels.push((await account.plan()).notice_level);
    }
    expect(levels).toEqual([null, 80, 80, 100, 100]);
    const [most, all] = ["You have used 80% of this month's events", "You have used this month's events"];
    expect(await account.mails()).toEqual([most, all]);
    expect(around.smtp.to(account.email, /80%/)[0]!.text).toContain(
      '8 events this month. Your plan includes 10.',
    );
    expect((await site.metrics()).pageviews).toBe(50);
    expect(around.stripe.all('customers', { email: account.email })).toEqual([]);

    around.month = '2026-07-01';
    await site.send(...views(12));
    await notices.sweep();
    expect(await account.mails()).toEqual([most, all, all]);
    await account.subscribe();
    expect((await account.plan()).notice_level).toBeNull();
  });

  test('lets no more sites be added or handed over than the plan has, also at once', async () => {
    const account = await newAccount();
    const answers = await Promise.all([1, 2, 3, 4, 5].map(account.addSite));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 402, 402, 402, 402]);
    expect(answers.find(({ status }) => status === 402)!.body.detail).toBe(
      "You've reached your website limit. Please upgrade your plan to create more websites.",
    );

    const gifts = [];
    for (let count = 0; count < 3; count++) gifts.push(await TestSite.add((await newAccount()).caller));
    for (const site of gifts) await join(site, account);
    expect(await transfer(gifts[0]!, account)).toMatchObject({
      status: 402,
      body: { detail: expect.stringContaining('That member has reached') },
    });
    await account.subscribe();
    const race = await Promise.all([
      ...gifts.map((site) => transfer(site, account)),
      account.addSite(),
      account.addSite(),
    ]);
    expect(race.map(({ status }) => status < 300 || status).sort()).toEqual([402, 402, 402, true, true]);
    expect((await usageOf(account)).sites).toBe(3);
  });

  test("applies a plan's shorter retention only after notice, and a longer one at once", async () => {
    const account = await newAccount();
    await account.subscribe('100k');
    const site = await TestSite.add(account.caller, { timezone: 'UTC' });
    const retention = () => account.caller.ok('GET', `${site.root}/data-retention`);
    const kept = async () => (await site.metrics(lately())).pageviews;
    async function sweep(tier?: string) {
      if (tier) await account.caller.ok('PUT', 'billing/plan', { tier, period: 'monthly' });
      await product.app.nest.get(PlanRetention).sweep();
      await product.app.nest.get(RetentionService).requestDueTrims();
    }
    await site.send(...[120, 60, 1].map((days) => ({ timestamp: iso(daysAgo(days)) })));
    expect([await kept(), await retention()]).toMatchObject([2, { days: null, plan_days: 90 }]);

    await sweep('50k');
    await sweep();
    await site.settle();
    const startsAt = Date.parse((await account.plan()).retention_starts_at);
    expect(Math.round((startsAt - Date.now()) / 86_400_000)).toBe(30);
    expect([await kept(), await account.mails()]).toEqual([2, ['Older data will be deleted']]);
    await sweep('100k');
    expect((await account.plan()).retention_starts_at).toBeNull();

    await sweep('50k');
    await product.app.sql('UPDATE projects SET coming_retention_at = now() WHERE public_id = $1', [site.id]);
    await sweep();
    await until(async () => (await kept()) === 1, retention);
    await account.caller.ok('PUT', `${site.root}/data-retention`, { days: 365 });
    await site.send({ timestamp: iso(daysAgo(45)) });
    expect(await kept()).toBe(1);

    await sweep('200k');
    await site.send({ timestamp: iso(daysAgo(45)) });
    expect([await kept(), (await retention()).plan_days]).toEqual([2, undefined]);
  });
});

describe('without Stripe', () => {
  const product = useProduct();

  test('nothing is limited or sold, and usage still shows', async () => {
    const [site] = [await product.addSite(), await product.addSite()];
    await site.send(...views(3));
    const { plan, usage } = await product.owner.ok('GET', 'billing');
    expect([plan, usage.sites]).toEqual([null, 2]);
    expect(usage.months.reduce((sum: number, { events }: any) => sum + events, 0)).toBe(3);
    for (const path of ['trial', 'checkout', 'portal', 'webhook']) {
      expect(
        await product.owner.call('POST', `billing/${path}`, { tier: '10k', period: 'yearly' }),
      ).toMatchObject({
        status: 409,
        body: { detail: 'Billing is off on this installation, and nothing is limited.' },
      });
    }
  });
});
