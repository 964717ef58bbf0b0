import { randomUUID } from 'node:crypto';
import { Intake } from '../../services/console/intake';
import { Queues } from '../../services/queue/queues';
import { sharedJob, SITES_A_JOB } from '../../services/queue/shared-jobs';
import { startRedis, type TestRedis } from '../setup/redis';
import { TestSite, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { addAccount, addOperator, type Account } from '../support/operator';

const BOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)';
const BOARD = '/admin/queues/api/queues';

describe.each(['postgres', 'redis'])('with the queue in %s', (backend) => {
  let redis: TestRedis | undefined;
  const product = useProduct(async () => {
    if (backend === 'redis') redis = await startRedis({ appendfsync: 'everysec' });
    return { redisUrl: redis?.url ?? null };
  });
  afterAll(() => redis?.stop());
  let operator: Account;
  beforeAll(async () => void (operator = await addOperator(product.app)));

  const queues = () => product.app.nest.get(Queues);
  const overview = () => operator.ok('GET', 'admin/overview');
  const stateOf = async (name: string) => (await overview()).queues.find((queue) => queue.name === name);
  const failures = async (site: TestSite) =>
    (await operator.ok('GET', 'admin/failed-items?limit=100')).items.filter(
      (item) => item.site_id === site.id,
    );

  test('intake and drops count each item once', async () => {
    const site = await product.addSite();
    const before = await overview();
    await site.send({ event_id: 'a' }, { event_id: 'b' }, { event_id: 'c', user_agent: BOT });
    await site.send({ event_id: 'a' }, { event_id: 'c', user_agent: BOT });
    await site.pay({ amount: 5, transaction_id: 'o1' });
    const after = await overview();

    const added = (read) => read(after) - read(before);
    const kinds = ['events', 'payments', 'dropped'];
    expect(kinds.map((kind) => added(({ intake }) => intake.last_day[kind]))).toEqual([2, 1, 1]);
    expect(
      kinds.map((kind) =>
        added(({ intake }) => intake.minutes.reduce((sum, minute) => sum + minute[kind], 0)),
      ),
    ).toEqual([2, 1, 1]);
    expect(after.intake.minutes).toHaveLength(60);
    expect(added(({ drops }) => drops.find(({ reason }) => reason === 'bot')?.recent ?? 0)).toBe(1);
  });

  test('the live processes show, and what the queue may lose', async () => {
    const { processes, warnings, queue_backend, database_bytes } = await overview();
    expect(processes).toMatchObject([{ pid: process.pid, roles: ['ingest', 'worker', 'api'] }]);
    expect(queue_backend).toBe(backend);
    expect(warnings.some((warning) => warning.includes('does not sync each write'))).toBe(
      backend === 'redis',
    );
    expect(database_bytes).toBeGreaterThan(1_000_000);
  });

  test('Bull Board has every queue, and pauses and resumes each', async () => {
    const names = Object.values(queues()).flatMap((field) => (field?.addBulk ? [field.name] : []));
    const paused = async () =>
      (await operator.ok('GET', BOARD)).queues.flatMap(({ name, isPaused }) => (isPaused ? [name] : []));
    expect(names).toEqual(expect.arrayContaining(['enrich', 'rollup', 'mail']));
    for (const name of names) await operator.ok('PUT', `${BOARD}/${name}/pause`);
    expect((await paused()).sort()).toEqual(names.sort());
    for (const name of names) await operator.ok('PUT', `${BOARD}/${name}/resume`);
    expect(await paused()).toEqual([]);
    expect((await operator.ok('GET', BOARD)).queues.filter((queue) => queue.hasWorkers === false)).toEqual(
      [],
    );
    expect(await operator.ok('GET', '/admin/queues')).not.toContain('href="https:');
  });

  test('a paused queue shows its backlog and the age of its oldest job, and loses nothing', async () => {
    const site = await product.addSite();
    await operator.ok('PUT', `${BOARD}/enrich/pause`);
    const anHourAgo = { timestamp: Date.now() - 3_600_000 };
    await queues().enrich.add('batch', { site: site.id, items: [] }, anHourAgo);
    for (const visitor_id of ['a', 'b']) await site.post([{ visitor_id }]);

    const state = await stateOf('enrich');
    expect(state).toMatchObject({ is_paused: true, waiting: 3, failed: 0 });
    expect(state.oldest_seconds).toBeGreaterThanOrEqual(3600);
    expect((await overview()).warnings).toContainEqual(expect.stringContaining('"enrich" is paused'));

    await operator.ok('PUT', `${BOARD}/enrich/resume`);
    await site.settle();
    expect((await site.metrics()).visitors).toBe(2);
    await until(async () => (await stateOf('enrich')).oldest_seconds === null, overview);
  });

  test('Bull Board retries a failed job, hurries a delayed one, and cleans', async () => {
    const { enrich } = queues();
    const site = await product.addSite();
    const counts = () => enrich.getJobCounts('failed', 'delayed', 'waiting', 'active');
    const reach = (state: string, count: number) =>
      until(async () => (await counts())[state] === count, counts);
    const old = { timestamp: Date.now() - 60_000 };

    // A job without its items throws.
    const job = await enrich.add('batch', { site: site.id } as any, { attempts: 1 });
    await reach('failed', 1);
    await job.updateData({ site: site.id, items: [] });
    await operator.ok('PUT', `${BOARD}/enrich/retry/failed`);
    await until(async () => !(await enrich.getJob(job.id!)), counts);

    const shared = sharedJob(
      Array.from({ length: SITES_A_JOB }, () => ({ site: crypto.randomUUID(), items: [] })),
    );
    const later = await enrich.add('batch', shared.data, { jobId: shared.id, delay: 3_600_000 });
    await operator.ok('PUT', `${BOARD}/enrich/${later.id}/promote`);
    await until(async () => !(await enrich.getJob(later.id!)), counts);

    await enrich.add('batch', { site: site.id, items: [] }, { ...old, delay: 3_600_000 });
    expect((await stateOf('enrich')).delayed).toBe(1);
    await operator.ok('PUT', `${BOARD}/enrich/clean/delayed`);
    expect((await counts()).delayed).toBe(0);
  });

  test('a failed event shows its cause, outlasts a retry that fails, and counts once after one that works', async () => {
    const site = await product.addSite();
    await product.app.sql(`ALTER TABLE events ADD CONSTRAINT no_faulty CHECK (page NOT LIKE '/faulty%')`);
    await site.send({}, ...['a', 'b', 'c'].map((name) => ({ path: `/faulty/${name}` })));
    const failed = await failures(site);
    expect(failed).toEqual(
      Array(3).fill(
        expect.objectContaining({ site_name: 'example.com', cause: expect.stringContaining('no_faulty') }),
      ),
    );
    expect((await overview()).failed_items).toBe(3);
    const pathOf = (name: string) =>
      `admin/sites/${site.id}/failed-items/${failed.find(({ item }) => item.includes(`/faulty/${name}`)).id}`;

    expect(await operator.ok('POST', 'admin/failed-items/retry')).toEqual({ queued: 3 });
    await site.settle();
    const again = await failures(site);
    expect([again.length, (await site.metrics()).pageviews]).toEqual([3, 1]);
    failed.splice(0, 3, ...again);

    await product.app.sql('ALTER TABLE events DROP CONSTRAINT no_faulty');
    const twice = await Promise.all([1, 2].map(() => operator.call('POST', `${pathOf('a')}/retry`)));
    expect(twice.map(({ status }) => status).sort()).toEqual([202, 404]);
    await operator.ok('DELETE', pathOf('b'));
    expect(await operator.ok('POST', 'admin/failed-items/retry')).toEqual({ queued: 1 });
    await site.settle();
    expect(await site.by('page', 'pageviews')).toEqual({ '/': 1, '/faulty/a': 1, '/faulty/c': 1 });
    expect(await failures(site)).toEqual([]);
  });

  if (backend === 'redis')
    test('with the queue down, the overview says so and a retry keeps the event', async () => {
      const site = await product.addSite();
      await queues().enrich.add('batch', { site: site.id, items: [null as any] });
      const [{ id }] = await until(
        async () => ((list) => list.length && list)(await failures(site)),
        overview,
      );
      const path = `admin/sites/${site.id}/failed-items/${id}`;
      await until(async () => (await stateOf('enrich')).active === 0, overview);
      await redis!.stop();
      try {
        expect(await overview()).toMatchObject({
          queues: null,
          warnings: expect.arrayContaining([expect.stringContaining('queue cannot be reached')]),
        });
        expect((await operator.call('POST', `${path}/retry`)).status).toBe(503);
        expect(await failures(site)).toHaveLength(1);
      } finally {
        await redis!.start();
        await until(async () => (await overview()).queues, overview);
        await operator.ok('DELETE', path);
      }
    });

  if (backend !== 'postgres') return;

  test('accounts are found by email, name or id, in pages', async () => {
    const mark = randomUUID();
    const [ann, bob] = [
      await addAccount(product.app, `ann-${mark}@example.com`),
      await addAccount(product.app, `bob-${mark}@example.com`),
    ];
    await product.app.sql(`UPDATE users SET display_name = '100% Bob_' WHERE id = $1`, [bob.id]);
    await TestSite.add(ann);
    const find = async (search: string, more = '') => {
      const { accounts, total } = await operator.ok(
        'GET',
        `admin/accounts?search=${encodeURIComponent(search)}${more}`,
      );
      return [total, ...accounts.map(({ email, sites }) => `${email.slice(0, 3)} ${sites}`)];
    };
    expect(await find(` ${mark.toUpperCase()} `)).toEqual([2, 'bob 0', 'ann 1']);
    expect(await find(mark, '&limit=1&offset=1')).toEqual([2, 'ann 1']);
    expect(await find(mark, '&offset=2')).toEqual([2]);
    expect(await find(ann.id)).toEqual([1, 'ann 1']);
    expect(await find('%')).toEqual([1, 'bob 0']);
    expect(await find(`'\0\\`)).toEqual([0]);
    await operator.ok('PUT', `admin/accounts/${ann.id}/suspension`);
    expect(await find(mark, '&status=suspended')).toEqual([1, 'ann 1']);
  });

  test('sites are found as people write them, and sorted by storage or intake', async () => {
    const owner = await addAccount(product.app);
    const large = await TestSite.add(owner);
    const small = await TestSite.add(owner, { name: 'bücher.example' });
    await large.send(...Array.from({ length: 300 }, (_, index) => ({ visitor_id: `v${index}` })));
    await operator.ok('POST', 'admin/storage/measure');
    const list = async (search: string, more = '') =>
      (await operator.ok('GET', `admin/sites?search=${encodeURIComponent(search)}${more}`)).sites;
    const ids = async (search: string, more = '') => (await list(search, more)).map(({ id }) => id);

    expect(await ids(owner.email)).toEqual([small.id, large.id]);
    for (const sort of ['storage', 'intake'])
      expect(await ids(owner.email, `&sort=${sort}`)).toEqual([large.id, small.id]);
    for (const search of ['Bücher', 'https://www.bücher.example/shop', small.id])
      expect(await list(search)).toMatchObject([
        { name: 'bücher.example', owner_email: owner.email, intake: 0 },
      ]);

    const [{ storage_bytes: little }, { storage_bytes: much, intake }] = await list(owner.email);
    const [{ rows }] = await product.app.sql(
      'SELECT sum(pg_column_size(events)) AS rows FROM events JOIN projects ON id = project_id WHERE public_id = $1',
      [large.id],
    );
    expect(intake).toBe(300);
    expect(much).toBeGreaterThan(Math.max(rows, 3 * little));
    const [{ shared, whole }] = await product.app.sql(
      'SELECT sum(bytes) AS shared, pg_database_size(current_database()) AS whole FROM site_storage',
    );
    expect(shared).toBeLessThan(whole);
  });

  test('intake is kept for a day', async () => {
    const { last_day } = (await overview()).intake;
    await product.app.sql(`INSERT INTO intake_minutes VALUES (0, now() - interval '25 hours', 7, 7, 7)`);
    expect((await overview()).intake.last_day).toEqual(last_day);
    await product.app.nest.get(Intake).prune();
    expect(await product.app.sql('SELECT FROM intake_minutes WHERE project_id = 0')).toEqual([]);
    expect((await overview()).intake.last_day).toEqual(last_day);
  });

  test.each([
    ['GET', 'accounts?limit=101', 400, 'limit must be at most 100'],
    ['GET', 'sites?offset=1e30', 400, 'offset must be'],
    ['GET', 'sites?sort=name', 400, 'sort must be one of'],
    ['GET', `accounts?search=${'x'.repeat(255)}`, 400, 'search must have at most 254'],
    ['PUT', 'accounts/nobody/suspension', 404, 'Account not found'],
    ['DELETE', 'sites/00000000-0000-4000-8000-000000000000/suspension', 404, 'Project not found'],
    ['POST', 'sites/a/failed-items/b/retry', 404, 'no longer among the failed'],
  ])('bad input %# is refused by name', async (method, path, status, words) => {
    const { body } = await operator.call(method, `admin/${path}`);
    expect(body).toMatchObject({ status, detail: expect.stringContaining(words) });
  });
});
