import fc from 'fast-check';
import { PaymentIntake } from '../../services/ingest/payment-intake';
import { Queues } from '../../services/queue/queues';
import { cutoffOf } from '../../services/removal/cutoff';
import { RetentionService } from '../../services/removal/retention.service';
import { SitesRepository } from '../../services/sites/sites.repository';
import { DAY, MINUTE } from '../../services/time/span';
import { aroundNow, at, CHROME, is, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { internalId, tracesOf } from '../support/traces';

const product = useProduct();
const ask = (site: TestSite, verb: string, query: object) =>
  site.owner.ok('POST', `${site.root}/privacy/${verb}`, query);
const keep = (site: TestSite, days: number | null) =>
  site.owner.ok('PUT', `${site.root}/data-retention`, { days });
const identify = (visitor_id: string, properties: object) => ({
  visitor_id,
  type: 'identify',
  event_name: 'identify',
  properties,
});

/** His name, ids and orders. The three letters alone also turn up in random ids. */
const OF_BOB = /(?:[":]|cus_)bob\b/;

describe('privacy requests', () => {
  /** Ada has a phone, and shares a laptop with Bob. */
  async function household() {
    const site = await product.addSite();
    await site.send(
      { visitor_id: 'phone', path: '/a', ip: '81.2.69.142' },
      { visitor_id: 'laptop', path: '/b' },
      { visitor_id: 'tablet', path: '/c' },
      identify('phone', { user_id: 7, email: 'ada@example.com' }),
    );
    await site.pay(
      {
        transaction_id: 'ada-1',
        amount: 10,
        footfall_visitor_id: 'laptop',
        customer_id: 'cus_ada',
        email: 'ada@example.com',
      },
      { transaction_id: 'ada-2', amount: 20, customer_id: 'cus_ada', timestamp: at('21:00') },
      { transaction_id: 'bob-1', amount: 40, footfall_visitor_id: 'laptop', customer_id: 'cus_bob' },
      { transaction_id: 'bob-2', amount: 80, footfall_visitor_id: 'tablet', customer_id: 'cus_bob' },
    );
    return site;
  }

  test('a customer is found by any of their ids, and the export holds nobody else', async () => {
    const site = await household();
    for (const query of [
      { email: ' Ada <ADA@example.com> ' },
      { customer_id: 'cus_ada' },
      { customer_id: 7 },
    ]) {
      const { visitor_ids, customer_ids, ...rest } = await ask(site, 'lookup', query);
      expect([visitor_ids.sort(), customer_ids.sort()]).toEqual([
        ['laptop', 'phone'],
        ['7', 'cus_ada'],
      ]);
      expect(rest).toEqual({
        found: true,
        events: 2,
        visits: 2,
        payments: 2,
        first_seen_at: at('12:00'),
        last_seen_at: at('21:00'),
      });
    }
    expect(await ask(site, 'lookup', { visitor_id: 'tablet ' })).toMatchObject({
      visitor_ids: ['tablet'],
      customer_ids: ['cus_bob'],
      payments: 1,
    });
    expect(await ask(site, 'lookup', { visitor_id: 'nobody' })).toMatchObject({
      found: false,
      visitor_ids: [],
    });

    const file = await ask(site, 'export', { customer_id: 'cus_ada' });
    expect(file.events).toHaveLength(3);
    expect(file.events).toContainEqual(
      expect.objectContaining({ page: '/a', ip: '81.2.69.0', user_agent: CHROME }),
    );
    expect(file.money_records.map(({ amount }: any) => amount)).toEqual([1000, 2000]);
    for (const absent of [OF_BOB, /tablet|project_id/]) expect(JSON.stringify(file)).not.toMatch(absent);
    expect(await tracesOf(product.app, 'ada@example.com')).toEqual([]);
  });

  test("erasing a customer keeps another's order from the same browser, and a later visit counts", async () => {
    const site = await household();
    await ask(site, 'erase', { customer_id: 'cus_ada' });
    await site.settle();
    expect(await site.metrics()).toMatchObject({ visitors: 1, revenue: 120 });
    expect(await ask(site, 'lookup', { email: 'ada@example.com' })).toMatchObject({ found: false });

    await site.send({ visitor_id: 'phone', timestamp: Date.now() + 1000 });
    expect(await ask(site, 'lookup', { visitor_id: 'phone' })).toMatchObject({ events: 1, customer_ids: [] });
  });

  test("an export leaves out another's sign-in and purchase in a shared browser", async () => {
    const site = await household();
    await site.send(
      identify('laptop', { user_id: 'bob', name: 'bob' }),
      { visitor_id: 'laptop', event_name: 'purchase', properties: { order_id: 'bob-1', revenue: 40 } },
      {
        visitor_id: 'laptop',
        event_name: 'purchase',
        properties: { order_id: 'ada-3', revenue: 1, customer_id: 'guest' },
      },
    );
    const file = await ask(site, 'export', { customer_id: 'cus_ada' });
    expect(JSON.stringify(file)).not.toMatch(OF_BOB);
    expect([file.events.length, file.identities.length, file.money_records.length]).toEqual([4, 2, 3]);
  });

  test.each([
    [{ customer_id: 'cus_ada' }, 120 + 300],
    [{ visitor_id: 'laptop' }, 100 + 1],
  ])('of the payments that wait in the queue, erasing %j drops only theirs', async (query, revenue) => {
    const site = await household();
    const payment = { kind: 'sale', currency: 'USD', at: Date.parse(at('13:00')) } as const;
    const { enrich } = product.app.nest.get(Queues);
    await enrich.pause();
    try {
      await product.app.nest
        .get(PaymentIntake)
        .take((await product.app.nest.get(SitesRepository).find(site.id))!, [
          {
            ...payment,
            provider: 'stripe',
            transaction_id: 'q1',
            amount: 300,
            visitor_id: 'laptop',
            customer_id: 'cus_bob',
          },
          { ...payment, provider: 'stripe', transaction_id: 'q2', amount: 5000, visitor_id: 'laptop' },
          { ...payment, provider: 'stripe', transaction_id: 'q3', amount: 1, customer_id: 'cus_ada' },
        ]);
      await ask(site, 'erase', query);
    } finally {
      await enrich.resume();
    }
    await site.settle();
    expect((await site.metrics()).revenue).toBe(revenue);
    expect(await ask(site, 'lookup', { visitor_id: 'laptop' })).toMatchObject({ found: false });
  });

  test('ids that many share join no customers, and a sale goes under all its ids', async () => {
    const site = await product.addSite();
    await site.send(
      ...['ada', 'bob'].map((name) => identify(name, { user_id: 'guest', email: `${name}@example.com` })),
    );
    expect((await ask(site, 'lookup', { email: 'ada@example.com' })).visitor_ids).toEqual(['ada']);

    const payment = {
      kind: 'sale',
      provider: 'stripe',
      amount: 1,
      currency: 'USD',
      at: Date.parse(at('12:00')),
    } as const;
    await product.app.nest
      .get(PaymentIntake)
      .take((await product.app.nest.get(SitesRepository).find(site.id))!, [
        ...Array.from({ length: 25 }, (_, n) => ({
          ...payment,
          transaction_id: `t${n}`,
          aliases: [`invoice-${n}`],
          customer_id: `c${n}`,
          email: 'till@example.com',
        })),
        { ...payment, kind: 'refund', transaction_id: 'invoice-3' },
      ]);
    await site.settle();
    expect(await ask(site, 'erase', { customer_id: 'c3' })).toMatchObject({
      customer_ids: ['c3'],
      payments: 2,
    });
    await site.settle();
    expect((await site.metrics()).revenue).toBe(24);
    expect(await tracesOf(product.app, 'invoice-3')).toEqual([]);
  });

  test.each([
    [{}, 'exactly one of'],
    [{ visitor_id: 'a', customer_id: 'b' }, 'exactly one of'],
    [{ customer_id: ' Guest' }, 'everyone who is not signed in'],
    [{ email: 'ada' }, 'email must be an email address'],
    [{ visitor_id: 'x'.repeat(5000) }, 'visitor_id must have at most'],
  ])('a request that names nobody clearly is refused (%#)', async (query, words) => {
    const site = await product.addSite();
    const { status, body } = await site.owner.call('POST', `${site.root}/privacy/erase`, query);
    expect([status, body.detail]).toEqual([400, expect.stringContaining(words)]);
  });
});

/** A zone where it is about noon, so that the day does not change during a test. */
function middayZone() {
  const behind = new Date().getUTCHours() - 12;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}

describe('the retention period', () => {
  test("begins at midnight in the site's zone, across a clock change", () => {
    expect(cutoffOf('Europe/Berlin', 2, Date.parse('2026-03-30T22:30:00Z'))).toBe(
      Date.parse('2026-03-28T23:00:00Z'),
    );
  });

  test('says what will go, deletes it everywhere, keeps it out, and moves on by itself', async () => {
    const timezone = middayZone();
    const site = await product.addSite({ timezone });
    const cutoff = cutoffOf(timezone, 30);
    const range = { from: new Date(cutoff - 5 * DAY).toISOString(), to: new Date().toISOString() };
    const old = {
      visitor_id: 'expired',
      event_id: 'expired',
      path: '/expired',
      user_agent: `${CHROME} expired`,
      timestamp: cutoff - 1,
    };
    await site.send(old, { visitor_id: 'next-day', timestamp: cutoff }, { timestamp: cutoff + 2 * DAY });
    await site.pay({ transaction_id: 'expired', amount: 1, customer_id: 'expired', timestamp: cutoff - DAY });
    await site.metrics({ ...range, filters: [is('device', 'desktop')] });
    expect(await tracesOf(product.app, '/expired')).toEqual([
      'events',
      'rollup_dimensions',
      'visits',
      'parquet',
    ]);

    const preview = await site.owner.ok('GET', `${site.root}/data-retention/preview?days=30`);
    expect(preview).toMatchObject({ events: 1, payments: 1 });
    expect(await keep(site, 30)).toMatchObject({ days: 30, keeps_from: preview.keeps_from });
    await site.settle();
    await site.send(old);
    expect(await tracesOf(product.app, '/expired', 'order:expired', ' expired', ',expired')).toEqual([]);
    expect(await site.metrics(range)).toMatchObject({ visitors: 2, revenue: 0 });
    expect((await site.pipeline()).dropped).toEqual({ retention: 1 });

    // The same as the next day's coming.
    await product.app.sql('UPDATE projects SET retention_days = 29 WHERE public_id = $1', [site.id]);
    await product.app.nest.get(RetentionService).requestDueTrims();
    await site.settle();
    expect(await tracesOf(product.app, 'next-day')).toEqual([]);

    expect(await keep(site, null)).toEqual({ days: null, keeps_from: null, is_deleting: false });
    await site.send(old);
    expect((await site.metrics(range)).visitors).toBe(2);
    for (const days of [0, 1.5, 4000, '30'])
      expect((await site.owner.call('PUT', `${site.root}/data-retention`, { days })).status).toBe(400);
  });
});

test('a trim takes more visitors than one step holds', async () => {
  const site = await product.addSite();
  for (const prefix of ['a', 'b'])
    await site.post(
      Array.from({ length: 600 }, (_, n) => ({ visitor_id: prefix + n, timestamp: Date.now() - 50 * DAY })),
    );
  await site.send({ visitor_id: 'a1', timestamp: Date.now() });
  await keep(site, 30);
  await site.settle();
  const left = await product.app.sql('SELECT visitor_id FROM visitors WHERE project_id = $1', [
    await internalId(product.app, site),
  ]);
  expect(left).toEqual([{ visitor_id: 'a1' }]);
  expect((await site.metrics({ from: '2020-01-01', to: aroundNow().to })).pageviews).toBe(1);
});

test('after a trim and an erasure, the figures are those of a site that never had that data', async () => {
  const timezone = middayZone();
  const cutoff = cutoffOf(timezone, 10);
  const action = fc.record({
    visitor_id: fc.constantFrom('a', 'b', 'c', 'd', 'erased'),
    minutes: fc.oneof(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -4000, max: 4000 })),
    path: fc.constantFrom('/', '/x?utm_source=one', '/y?utm_source=two'),
    revenue: fc.constantFrom(0, 0, 0, 5, 12),
  });
  const events = fc
    .sample(action, { seed: 4, numRuns: 150 })
    .map(({ minutes, revenue, ...event }, index) => ({
      ...event,
      event_id: `e${index}`,
      timestamp: cutoff + minutes * MINUTE,
      ...(revenue && {
        event_name: index % 3 ? 'purchase' : 'subscription_renewal',
        properties: { revenue },
      }),
    }));
  const [site, clean] = [await product.addSite({ timezone }), await product.addSite({ timezone })];
  await site.send(...events);
  await clean.send(
    ...events.filter(({ visitor_id, timestamp }) => visitor_id !== 'erased' && timestamp >= cutoff),
  );
  await keep(site, 10);
  await ask(site, 'erase', { visitor_id: 'erased' });
  await site.settle();

  const range = {
    from: new Date(cutoff - 5 * DAY).toISOString(),
    to: new Date(cutoff + 5 * DAY).toISOString(),
  };
  expect((await clean.metrics(range)).revenue).toBeGreaterThan(0);
  for (const params of [range, { ...range, filters: [is('device', 'desktop')] }]) {
    expect(await site.metrics(params)).toEqual(await clean.metrics(params));
    for (const dimension of ['channel', 'entry_page', 'visitor_type']) {
      const rows = async (each: TestSite) => (await each.stats('breakdown', { ...params, dimension })).rows;
      expect(await rows(site)).toEqual(await rows(clean));
    }
  }
});
