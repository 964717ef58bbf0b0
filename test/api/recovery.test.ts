import { Queues } from '../../services/queue/queues';
import { startRedis, type TestRedis } from '../setup/redis';
import { asAdmin } from '../support/databases';
import { aroundNow, at, is, until } from '../support/client';
import { useProduct } from '../support/fixture';

describe.each(['Postgres', 'Redis'])('with the queue in %s', (backend) => {
  let redis: TestRedis | undefined;
  const product = useProduct(async () => {
    if (backend === 'Redis') redis = await startRedis();
    return { redisUrl: redis?.url ?? null, maxQueueDepth: 3 };
  });
  afterAll(() => redis?.stop());
  const queues = () => product.app.nest.get(Queues);
  const ready = async () => (await product.nobody.call('GET', '/health/ready')).status;

  async function setDatabaseOpen(isOpen: boolean) {
    const { databaseName } = product.app;
    await asAdmin(`ALTER DATABASE ${databaseName} ALLOW_CONNECTIONS ${isOpen}`);
    if (!isOpen)
      await asAdmin(
        `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${databaseName}'`,
      );
  }

  test('a queue that is too deep answers 503, and what it holds outlasts a restart', async () => {
    const [site, other] = [await product.addSite(), await product.addSite()];
    await queues().enrich.pause();
    for (let sent = 0; sent < 3; sent++) expect((await site.beacon()).status).toBe(202);
    const refused = await site.beacon();
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '5']);
    expect(refused.body.detail).toContain('too deep');
    expect([await ready(), (await site.pipeline()).pending, (await other.pipeline()).pending]).toEqual([
      200, 3, 0,
    ]);

    // A site with nothing queued still gets in, until the queue holds twice its limit.
    const late = [other, await product.addSite(), await product.addSite(), await product.addSite()];
    const statuses = [];
    for (const each of late) statuses.push((await each.beacon()).status);
    expect([...statuses, await ready()]).toEqual([202, 202, 202, 503, 503]);

    await product.app.restart();
    await until(async () => (await ready().catch(() => 0)) === 503, ready);
    await queues().enrich.resume();
    for (const each of [site, ...late]) await each.settle();
    expect([await ready(), (await site.metrics(aroundNow())).pageviews]).toEqual([200, 3]);
  });

  test('a queue that is down answers 503, and work goes on when it returns', async () => {
    const site = await product.addSite();
    expect((await site.beacon({ event_id: 'before' })).status).toBe(202);
    await (redis ? redis.stop() : setDatabaseOpen(false));
    try {
      const answers = [
        await site.beacon({ event_id: 'during' }),
        await site.server.call('POST', 'events', {
          events: [{ event_name: 'x', url: 'https://example.com/' }],
        }),
        await site.server.call('POST', 'payments', { amount: 1, currency: 'USD', transaction_id: 't' }),
      ];
      expect(answers.map(({ status, headers }) => `${status} ${headers.get('retry-after')}`)).toEqual(
        Array(3).fill('503 5'),
      );
      expect(await ready()).toBe(503);
    } finally {
      await (redis ? redis.start() : setDatabaseOpen(true));
    }
    await until(async () => (await ready()) === 200, ready);
    expect((await site.beacon({ event_id: 'during' })).status).toBe(202);
    await site.settle();
    expect((await site.metrics(aroundNow())).pageviews).toBe(2);
  });

  test('a poisonous event is set aside with its cause, and its batch goes on', async () => {
    const site = await product.addSite();
    const event = (event_id: string, more: object = {}) => ({
      type: 'event',
      event_id,
      event_name: 'pageview',
      visitor_id: event_id,
      at: Date.parse(at('12:00')),
      url: 'https://example.com/',
      ...more,
    });
    const poison = [
      event('for-enrich', { url: 'no url' }),
      event('for-postgres', { touch_points: 1e9 }),
      event('timeless', { at: 'x' }),
      null,
    ];
    const items: any = [
      event('1'),
      poison[0],
      event('2'),
      poison[1],
      event('3'),
      poison[2],
      poison[3],
      event('4'),
    ];
    for (const copy of [1, 2])
      await queues().enrich.add('batch', { site: site.id, items }, { jobId: `${site.id}_${copy}` });
    await site.settle();
    expect([(await site.metrics()).visitors, (await site.pipeline()).failed]).toEqual([4, 4]);
    const [kept] = await product.app.sql(
      `SELECT item, cause FROM failed_items WHERE item LIKE '%for-postgres%'`,
    );
    expect([JSON.parse(kept.item), kept.cause]).toEqual([poison[1], expect.stringContaining('out of range')]);
  });

  test('a lost rollup job only delays the work', async () => {
    const site = await product.addSite();
    await queues().rollup.pause();
    await site.post([{}]);
    await until(
      async () => (await site.pipeline()).last_event_at && queues().rollup.getWaitingCount(),
      () => site.pipeline(),
    );
    expect((await site.pipeline()).pending).toBeGreaterThan(0);
    await queues().rollup.drain();
    await queues().rollup.resume();
    await site.settle();
    expect((await site.metrics()).pageviews).toBe(1);
  });
});

describe('a rebuild', () => {
  const product = useProduct();

  test('restores everything derived from the log, and resumes after a restart', async () => {
    const site = await product.addSite({ timezone: 'Asia/Kolkata' });
    await site.goal('Saw one', 'page_url', 'is', '/1');
    const start = Date.parse('2026-03-01');
    for (let batch = 0; batch < 5; batch++) {
      const numbers = Array.from({ length: 1000 }, (_, index) => batch * 1000 + index);
      await site.post(
        numbers.map((n) => ({
          visitor_id: `v${n % 4500}`,
          timestamp: start + n * 1_000_000,
          path: `/${n % 7}?ref=r${n % 3}`,
          scroll_depth: n % 100,
        })),
      );
    }
    await site.pay({
      transaction_id: 't',
      amount: 5,
      footfall_visitor_id: 'v4499',
      timestamp: at('12:00', '2026-05-20'),
    });
    const range = { from: '2026-01-01', to: '2026-06-30' };
    const reports = () =>
      Promise.all([
        site.stats('summary', range),
        site.stats('timeseries', { ...range, granularity: 'hourly' }),
        site.stats('breakdown', { ...range, dimension: 'channel' }),
        site.stats('breakdown', { ...range, dimension: 'page', filters: [is('visitor_type', 'new')] }),
      ]);
    const before = await reports();
    expect(before[0].metrics).toMatchObject({
      visitors: 4500,
      pageviews: 5000,
      revenue: 5,
      avg_scroll_depth: 49.5,
    });

    await product.app.sql(
      'TRUNCATE visits, page_engagement, credits, rollup_totals, rollup_dimensions, day_generations',
    );
    expect((await site.metrics(range)).visitors).toBe(0);
    // The buyer is among the last visitors, so this lets the rebuild come part of the way and no further.
    await product.app.sql(`ALTER TABLE credits ADD CONSTRAINT held CHECK (false)`);
    await site.owner.ok('POST', `${site.root}/rebuild`);
    const progress = async () => (await product.app.sql('SELECT phase, position FROM rebuilds'))[0];
    await until(async () => (await progress()).position === '4000', progress);
    expect(await site.pipeline()).toMatchObject({ rebuilding: true });

    await product.app.restart(() => product.app.sql('ALTER TABLE credits DROP CONSTRAINT held'));
    await until(() => site.pipeline().catch(() => undefined), progress);
    await site.settle();
    expect(await reports()).toEqual(before);
  }, 120_000);
});
