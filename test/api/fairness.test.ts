import { Database } from '../../services/database/database';
import { Batcher } from '../../services/ingest/batcher';
import { queueDepth, siteJobs } from '../../services/queue/enrich-jobs';
import type { QueuedEvent } from '../../services/queue/jobs';
import { BULK_JOBS_AHEAD, queueBulk } from '../../services/queue/queue-bulk';
import { Queues } from '../../services/queue/queues';
import { startRedis, type TestRedis } from '../setup/redis';
import { at, CHROME, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { tracesOf } from '../support/traces';

describe.each(['Postgres', 'Redis'])('with the queue in %s', (backend) => {
  let redis: TestRedis | undefined;
  const product = useProduct(async () => {
    if (backend === 'Redis') redis = await startRedis();
    return { redisUrl: redis?.url ?? null, maxQueueDepth: 100 };
  });
  afterAll(() => redis?.stop());
  const queues = () => product.app.nest.get(Queues);

  test('a site that floods a log that cannot be written holds up no other, and alone is refused', async () => {
    const [loud, quiet] = [await product.addSite(), await product.addSite()];
    await product.app.nest.get(Database).transaction(async (tx) => {
      await tx.query('SELECT FROM projects WHERE public_id = $1 FOR NO KEY UPDATE', [loud.id]);
      // More jobs than a worker has slots, and as many as the queue takes.
      for (let job = 0; job < 100; job++) await loud.post([{}]);
      await expect(loud.post([{}])).rejects.toThrow(/503.*too deep/);
      expect([await queueDepth(queues().enrich), await queueDepth(queues().bulk)]).toEqual([40, 60]);
      expect((await loud.pipeline()).pending).toBe(100);

      await quiet.send({}, { visitor_id: 'b' });
      expect((await quiet.metrics()).visitors).toBe(2);
      expect((await product.nobody.call('GET', '/health/ready')).status).toBe(200);
    });
    await loud.settle();
    expect((await loud.metrics()).pageviews).toBe(100);
  });

  test('small sites share a job, in which a lock, a reset, a deletion or a bad item touches only its own site', async () => {
    const sites = await Promise.all(Array.from({ length: 5 }, () => product.addSite()));
    const [plain, locked, reset, deleted, faulty] = sites;
    const view = (name: string, url = 'https://example.com/'): QueuedEvent => ({
      type: 'event',
      event_id: name,
      event_name: 'pageview',
      visitor_id: name,
      at: Date.parse(at('12:00')),
      url,
      from_browser: false,
    });
    const itemsOf = (site) => [
      view(`of-${site.id}`),
      ...(site === faulty ? [view('bad', 'no address')] : []),
    ];
    const batcher = product.app.nest.get(Batcher);
    await queues().enrich.pause();
    await Promise.all(sites.map((site) => batcher.add(site.id, itemsOf(site), { urgent: true })));
    expect([await queueDepth(queues().enrich), (await plain.pipeline()).pending]).toEqual([1, 1]);
    const [{ timestamp }] = await queues().enrich.getJobs();
    const waitedFor = await siteJobs(queues(), locked.id);
    await reset.owner.ok('POST', `${reset.root}/reset`, { confirm: 'example.com' });
    await deleted.owner.ok('DELETE', `${deleted.root}?confirm=example.com`);

    await product.app.nest.get(Database).transaction(async (tx) => {
      await tx.query('SELECT FROM projects WHERE public_id = $1 FOR NO KEY UPDATE', [locked.id]);
      await queues().enrich.resume();
      for (const site of [plain, reset, faulty]) await site.settle();
      expect(await siteJobs(queues(), locked.id)).toEqual(waitedFor);
      expect(await queues().enrich.getJob(waitedFor[0])).toMatchObject({ timestamp });
      expect(await tracesOf(product.app, `of-${reset.id}`, `of-${deleted.id}`)).toEqual([]);
    });
    await locked.settle();
    const views = await Promise.all([plain, locked, reset, faulty].map((site) => site.metrics()));
    expect(views.map(({ pageviews }) => pageviews)).toEqual([1, 1, 0, 1]);
    expect((await faulty.pipeline()).failed).toBe(1);
  });

  test('bulk work waits for the workers, lets live events and a smaller import pass, and can be sent again', async () => {
    const [large, small] = [await product.addSite(), await product.addSite()];
    const items = Array.from({ length: 1000 * BULK_JOBS_AHEAD + 500 }, (_, number): QueuedEvent => ({
      type: 'event',
      event_id: `old-${number}`,
      event_name: 'pageview',
      visitor_id: `v${number % 100}`,
      at: Date.parse(at('12:00')) + number,
      url: 'https://example.com/',
      user_agent: CHROME,
      from_browser: false,
    }));
    const [{ bulk }, stop] = [queues(), new AbortController()];
    await bulk.pause();
    const feeding = queueBulk(queues(), large.id, items, stop.signal).catch((error) => error);
    await until(
      async () => (await queueDepth(bulk)) >= BULK_JOBS_AHEAD,
      () => bulk.getJobCounts(),
    );

    await large.post([{}]);
    await until(
      async () => (await large.metrics()).pageviews === 1,
      () => large.pipeline(),
    );
    await queueBulk(queues(), small.id, items.slice(0, 10));
    const order = await bulk.getRanges(['prioritized'], 0, -1, true);
    expect(order.map((id) => id.startsWith(small.id))).toEqual([
      false,
      true,
      ...Array(BULK_JOBS_AHEAD - 1).fill(false),
    ]);

    stop.abort('cancelled');
    expect(await feeding).toBe('cancelled');
    await bulk.resume();
    await queueBulk(queues(), large.id, items);
    for (const site of [large, small]) await site.settle();
    expect([(await large.metrics()).pageviews, (await small.metrics()).pageviews]).toEqual([
      items.length + 1,
      10,
    ]);
  });
});
