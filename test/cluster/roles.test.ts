/** Two ingest, three worker and two API processes, each with a data folder of its own. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Rig } from '../../bench/cluster/rig';
import { Database } from '../../services/database/database';
import { liveProcesses } from '../../services/processes/process-registry';
import { begin, stopAll } from '../startup/support';
import { aroundNow, Caller, CHROME, is, signUp, TestSite, until } from '../support/client';
import { newEmail, PASSWORD, turnOnCodes } from '../support/person';
import { describeWithShared, sharedPath } from '../support/shared-folder';

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const rig = new Rig();
const home = mkdtempSync(join(tmpdir(), 'footfall-roles-'));
let database: Database;
let owner: Caller;

beforeAll(async () => {
  await rig.start({ queue: 'redis', ingest: 2, worker: 3, api: 2 });
  database = new Database(rig.postgres.url);
  owner = await signUp(rig.url);
}, 300_000);
afterAll(async () => {
  await stopAll();
  await database?.close();
  await rig.stop();
  rmSync(home, { recursive: true });
});

/** The processes of a role, past the proxy. */
const direct = (role, as?: Caller) => rig.of(role).map(({ url }) => new Caller(url(), as?.headers));
const statusOf = async (caller: Caller, path: string) => (await caller.call('GET', path)).status;
const beacon = (site: TestSite, visitor_id = 'a') => ({
  website_id: site.id,
  event_name: 'pageview',
  url: 'https://example.com/',
  visitor_id,
});
const collect = (to: Caller, body: object) => to.with({ 'user-agent': CHROME }).call('POST', 'collect', body);

const another = (args: string[], settings = {}) =>
  begin([process.execPath, 'dist/server/services/cli/main.js', 'start', ...args], {
    ...rig.settings,
    FOOTFALL_DATA_DIR: mkdtempSync(join(home, 'data-')),
    ...settings,
  });

test('each process is listed, and serves the routes of its role', async () => {
  const listed = async () => (await liveProcesses(database)).flatMap(({ roles }) => roles).sort();
  await until(async () => (await listed()).length === 7, listed);
  expect(await listed()).toEqual(rig.members.map(({ role }) => role).sort());

  const site = await TestSite.add(owner);
  const served = {};
  for (const role of ['ingest', 'worker', 'api']) {
    const [caller] = direct(role, owner);
    expect(await caller.ok('GET', '/health/live')).toEqual({ status: 'live', roles: [role] });
    served[role] = [
      await statusOf(caller, '/health/ready'),
      await statusOf(caller, '/js/script.js'),
      (await collect(caller, beacon(site))).status,
      await statusOf(caller, site.root),
    ];
  }
  expect(served).toEqual({
    ingest: [200, 200, 202, 421],
    worker: [200, 421, 421, 421],
    api: [200, 200, 202, 200],
  });
});

describeWithShared('check')('the outside check', () => {
  test('finds every figure right', async () => {
    const run = promisify(execFile)(process.execPath, [
      sharedPath('check/figures.mjs'),
      rig.url,
      '--seed',
      '4',
    ]);
    const { stdout, stderr } = await run.catch((failure) => failure);
    expect(stdout + stderr).toMatch(/^figures: \d{4,} passed, 0 failed\n$/);
  }, 300_000);
});

test('limits hold across processes, and store no address or email', async () => {
  const [site, ingest, api] = [await TestSite.add(owner), direct('ingest'), direct('api')];
  const answers = await Promise.all(
    Array.from({ length: 70 }, (_, n) => collect(ingest[n % 2], beacon(site))),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([
    ...Array(60).fill(202),
    ...Array(10).fill(429),
  ]);

  const guess = { email: newEmail(), password: 'not the password' };
  const statuses = [];
  for (let n = 0; n < 12; n++) statuses.push((await api[n % 2].call('POST', 'auth/sign-in', guess)).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
  const keys = await database.query<{ key: string }>('SELECT key FROM rate_limits');
  expect(keys.length).toBeGreaterThan(0);
  expect(keys.filter(({ key }) => !/^[\w-]{22}$/.test(key))).toEqual([]);
});

test('what one API process stores or caches, the other shows', async () => {
  const email = newEmail();
  const [first, second] = direct('api', await signUp(rig.url, email));
  const { user } = await first.ok('PUT', 'account/avatar', { image: PNG });
  expect((await second.call('GET', user.avatar_url)).headers.get('content-type')).toBe('image/png');

  const { nextCode: code } = await turnOnCodes(first);
  const { two_factor_token: token } = await first.ok('POST', 'auth/sign-in', { email, password: PASSWORD });
  expect((await second.ok('POST', 'auth/second-step', { token, code })).user.email).toBe(email);

  // A filter makes each write Parquet files, which the next event outdates on both.
  const site = await TestSite.add(owner);
  const path = site.statsPath('summary', { filters: [is('device', 'desktop')] });
  for (const visitors of [1, 2]) {
    await site.send({ visitor_id: `v${visitors}` });
    for (const api of direct('api', owner))
      expect((await api.ok('GET', path)).metrics.visitors).toBe(visitors);
  }
});

test('the live map of each API process shows what either ingest process took', async () => {
  const site = await TestSite.add(owner);
  const streams = await Promise.all(
    direct('api', owner).map(({ base, headers }) =>
      fetch(`${base}/api/v1/${site.root}/live-map/stream`, { headers }),
    ),
  );
  for (const [n, ingest] of direct('ingest').entries()) await collect(ingest, beacon(site, `walker-${n}`));
  for (const { body } of streams) {
    let text = '';
    for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (text.includes('walker-0') && text.includes('walker-1')) break;
    }
    expect(new Set(text.match(/walker-\d/g)).size).toBe(2);
  }
});

test.each([
  [['--role', 'web'], {}, '--role must be all, ingest, worker or api'],
  [['--role', 'api', '--demo'], {}, '--demo needs the roles api and worker'],
  [['--role', 'api'], { DATABASE_URL: '' }, 'needs DATABASE_URL'],
  [['--role', 'worker'], { SECRET_KEY: '' }, 'needs SECRET_KEY'],
  [[], { SECRET_KEY: '' }, 'Give every process the same SECRET_KEY'],
  [['--role', 'ingest'], { REDIS_URL: '' }, 'Give every process the same REDIS_URL'],
])('a process that would not fit is refused: %j %j', async (args, settings, words) => {
  expect(await another(args, settings).ended).toMatchObject({
    code: 1,
    errors: [expect.stringContaining(words)],
  });
});

test('with a drain delay, a stopping process is not ready and still takes events', async () => {
  const site = await TestSite.add(owner);
  const server = another([], { FOOTFALL_ROLE: 'ingest', DRAIN_DELAY_SECONDS: '300' });
  try {
    await server.ready();
    const caller = new Caller(/listening on (\S+)\)/.exec(server.output.stdout)[1]);
    server.signalGroup('SIGTERM');
    await until(
      async () => (await statusOf(caller, '/health/ready')) === 503,
      () => server.output,
    );
    expect([await statusOf(caller, '/health/live'), (await collect(caller, beacon(site))).status]).toEqual([
      200, 202,
    ]);
  } finally {
    server.signalGroup('SIGKILL');
    await server.ended;
  }
});

test('on SIGTERM a process answers the request in hand, leaves the list and ends well', async () => {
  const site = await TestSite.add(owner);
  const [, leaving] = rig.of('ingest');
  const url = leaving.url();
  const slow = request(`${url}/api/v1/collect`, {
    method: 'POST',
    headers: { expect: '100-continue', 'user-agent': CHROME, 'content-type': 'text/plain' },
  });
  await once(slow, 'continue');
  const exitCodes = Promise.all([leaving, rig.of('worker')[2]].map(({ process }) => process.stop('SIGTERM')));
  await until(
    async () => (await statusOf(new Caller(url), '/health/ready').catch(() => 0)) !== 200,
    () => url,
  );
  const [response] = await once(slow.end(JSON.stringify(beacon(site))), 'response');
  expect([response.resume().statusCode, await exitCodes]).toEqual([202, [0, 0]]);

  const workers = async () => (await liveProcesses(database)).filter(({ roles }) => roles.includes('worker'));
  await until(async () => (await workers()).length === 2, workers, 10);
  await site.settle();
  expect((await site.metrics(aroundNow())).pageviews).toBe(1);
});

test('while Postgres is down every process is live, and only ingest is ready', async () => {
  const site = await TestSite.add(owner);
  const callers = ['ingest', 'worker', 'api'].map((role) => direct(role)[0]);
  expect((await collect(callers[0], beacon(site))).status).toBe(202);
  await rig.postgres.process.stop('SIGQUIT');
  const statuses = (path: string) => Promise.all(callers.map((caller) => statusOf(caller, path)));
  expect([await statuses('/health/live'), await statuses('/health/ready')]).toEqual([
    [200, 200, 200],
    [200, 503, 503],
  ]);
  expect((await collect(callers[0], beacon(site))).status).toBe(202);
});
