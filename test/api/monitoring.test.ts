import { startApp } from '../../services/app/start-app';
import { loadSettings } from '../../services/config/settings';
import { NotesService } from '../../services/notes/notes.service';
import { Queues } from '../../services/queue/queues';
import { asAdmin } from '../support/databases';
import { Caller, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { addOperator } from '../support/operator';
import { printedDuring } from '../support/printed';

const TOKEN = 'a-token-for-prometheus';
const SECRET_KEY = 'the secret key of this installation';
const settingsOf = (env: Record<string, string>) =>
  loadSettings({ METRICS_TOKEN: TOKEN, LOG_FORMAT: 'json', ...env });

const product = useProduct({
  observability: settingsOf({}).observability,
  secretKey: SECRET_KEY,
  trustProxy: true,
});

/** A second process on the same database. */
async function withProcess(env: Record<string, string>, work: (url: string) => Promise<unknown>) {
  const { observability, process } = settingsOf(env);
  const app = await startApp({ ...product.app.config, port: 0, observability, process });
  await work(app.url).finally(() => app.close());
}

async function scrape(url = product.app.url): Promise<Record<string, number>> {
  const text: string = await new Caller(url, { authorization: `Bearer ${TOKEN}` }).ok('GET', '/metrics');
  const samples = [...text.matchAll(/^([^#\n].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

describe('metrics', () => {
  test('are for the token and for operators', async () => {
    const site = await product.addSite();
    const callers = [
      product.nobody,
      product.nobody.with({ authorization: `Bearer ${TOKEN}x` }),
      site.server,
      product.owner,
      product.nobody.with({ authorization: `Bearer ${TOKEN}` }),
      await addOperator(product.app),
    ];
    const answers = await Promise.all(callers.map((caller) => caller.call('GET', '/metrics')));
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 403, 200, 200]);
    expect(answers[4]!.headers.get('content-type')).toContain('version=0.0.4');
  });

  test('count requests by route, items by type, and drops by reason, and name no site', async () => {
    const site = await product.addSite();
    const before = await scrape();
    await site.send({ event_id: 'a' }, { event_id: 'a' }, {}, { user_agent: 'Googlebot/2.1' });
    await site.pay({ amount: 1, transaction_id: 'o1' });
    await site.beacon({ url: 'https://elsewhere.example/' });
    const after = await scrape();
    expect(
      [
        'footfall_http_requests_total{method="POST",route="/api/v1/events",status="202"}',
        'footfall_http_requests_total{method="POST",route="/api/v1/collect",status="403"}',
        'footfall_http_request_duration_seconds_count{method="POST",route="/api/v1/payments"}',
        'footfall_items_written_total{type="event"}',
        'footfall_items_written_total{type="payment"}',
        'footfall_items_dropped_total{reason="bot"}',
      ].map((name) => after[name]! - (before[name] ?? 0)),
    ).toEqual([1, 1, 1, 2, 1, 1]);
    expect(after.process_resident_memory_bytes).toBeGreaterThan(0);
    expect(Object.keys(after).join()).not.toContain(site.id);
  });

  test.each(['ingest', 'worker', 'api'])(
    'of a process that is only %s show its own work and the shared queues',
    async (role) => {
      const site = await product.addSite();
      const { enrich } = product.app.nest.get(Queues);
      await enrich.pause();
      await site.post([{}]);
      await withProcess({ FOOTFALL_ROLE: role }, async (url) => {
        const metrics = await scrape(url);
        expect(metrics).toMatchObject({
          [`footfall_processes{role="${role}"}`]: 2,
          'footfall_queue_jobs{queue="enrich",state="waiting"}': 1,
          'footfall_queue_paused{queue="enrich"}': 1,
          'footfall_service_up{service="queue"}': 1,
        });
        expect(
          Object.keys(metrics).filter((name) => /^footfall_(process_role|items_)|v1\/events/.test(name)),
        ).toEqual([`footfall_process_role{role="${role}"}`]);
      }).finally(() => enrich.resume());
      await site.settle();
    },
  );

  test('still answer while the database is down, and leave out what they cannot know', async () => {
    const { databaseName } = product.app;
    await asAdmin(`ALTER DATABASE ${databaseName} ALLOW_CONNECTIONS false`);
    try {
      await asAdmin(
        `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${databaseName}'`,
      );
      const isDown = (metrics) => metrics['footfall_service_up{service="database"}'] === 0 && metrics;
      const metrics = await until(async () => isDown(await scrape()), scrape);
      expect(metrics).not.toHaveProperty('footfall_failed_items');
    } finally {
      await asAdmin(`ALTER DATABASE ${databaseName} ALLOW_CONNECTIONS true`);
    }
    await until(async () => (await product.nobody.call('GET', '/health/ready')).status === 200, scrape);
  });
});

test('the log is JSON, and holds no secret, token, email or full address, whatever an error quotes', async () => {
  const site = await product.addSite();
  const operator = await addOperator(product.app);
  const { url: link } = await site.owner.ok('PATCH', `${site.root}/public-dashboard`, { enabled: true });
  const publicToken = link.split('/').pop();
  const key = site.server.headers.authorization!.split(' ')[1]!;
  const session = site.owner.headers.cookie!.split('=')[1]!;
  const [email, password, v4, v6] = [
    'ann@example.com',
    'her own password',
    '203.0.113.77',
    '2001:db8:1:2::77',
  ];
  const kept = [publicToken, key, session, email, v4, v6, TOKEN, SECRET_KEY];

  const printed = await printedDuring(() =>
    withProcess({ LOG_LEVEL: 'debug', FOOTFALL_ROLE: 'api' }, async (url) => {
      const visitor = new Caller(url, { 'x-forwarded-for': v4 });
      await visitor.call('POST', 'auth/sign-in', { email, password });
      await visitor.ok('GET', `public/${publicToken}`);
      await visitor.call('GET', `/api/analytics?token=${key}`);
      await visitor.call('GET', `nothing/${email}?password=${encodeURIComponent(password)}`);
      await visitor
        .with(operator.headers)
        .ok('PUT', `admin/sites/${(await product.addSite()).id}/suspension`, { reason: email });

      const failure = new Error(
        `Refused ${kept.join(' and ')} at ${link}\nand at smtp://ann:pw@mail.example`,
      );
      const list = jest
        .spyOn(NotesService.prototype, 'list')
        .mockRejectedValue(Object.assign(failure, { password }));
      const answer = await visitor.with(site.owner.headers).call('GET', `${site.root}/notes`);
      list.mockRestore();
      expect(answer.status).toBe(500);
    }),
  );

  const entries = printed
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  const has = (entry: object) => expect(entries).toContainEqual(expect.objectContaining(entry));
  has({ level: 'debug', source: 'http', route: '/api/v1/auth/sign-in', status: 401, pid: process.pid });
  has({ level: 'debug', route: '/api/v1/public/:token', status: 200 });
  has({ level: 'info', message: 'A site was suspended', operator: operator.id });
  has({
    level: 'error',
    message: 'GET /api/v1/projects/:projectId/notes failed',
    stack: expect.stringMatching(
      /^Error: Refused .*203\.0\.113\.0 and 2001:db8:1:: [^]*monitoring\.test\.ts:\d+/,
    ),
  });
  expect([...kept, password, operator.email, ':pw@'].filter((secret) => printed.includes(secret))).toEqual(
    [],
  );
});
