import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { hasEnded, killHard, postgresPid } from '../../test/startup/support';
import { claimants, exclusively } from './claims';
import { startLocalPostgres } from './local-postgres';

// Closed to all other users, and too long and odd a path for a Unix socket or a careless shell.
const home = fs.mkdtempSync(join(tmpdir(), 'footfall-postgres-'));
const dataDir = join(home, `my données ${'x'.repeat(110)}`);
const started = [];

async function start() {
  const postgres = await startLocalPostgres(dataDir);
  started.push(postgres);
  return postgres;
}

async function query(url, sql) {
  const client = new Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
const expectDataKept = async ({ url }) => expect(await query(url, 'TABLE kept')).toEqual([{ word: '足跡' }]);

beforeAll(async () => {
  fs.mkdirSync(join(dataDir, 'postgres/unfinished-abc/data'), { recursive: true });
  await query((await start()).url, `CREATE TABLE kept AS SELECT '足跡' AS word`);
}, 300_000);
afterEach(async () => {
  for (const postgres of started.splice(0)) await postgres.stop();
});
afterAll(() => fs.rmSync(home, { recursive: true, force: true }));

test('it is durable, on loopback and behind a password', async () => {
  const { url } = await start();
  const names = ['fsync', 'listen_addresses', 'unix_socket_directories', 'server_encoding'];
  const [settings] = await query(
    url,
    `SELECT ${names.map((name) => `current_setting('${name}') AS ${name}`)}, datcollate
     FROM pg_database WHERE datname = current_database()`,
  );
  expect(Object.values(settings)).toEqual(['on', '127.0.0.1', '', 'UTF8', 'C']);
  const wrongPassword = Object.assign(new URL(url), { password: 'wrong' }).href;
  await expect(query(wrongPassword, 'SELECT 1')).rejects.toThrow('password authentication failed');
  expect(fs.statSync(join(dataDir, 'postgres/password')).mode & 0o777).toBe(0o600);
});

test('it clears a half-made cluster, and opens up no folder above its own', () => {
  expect(fs.readdirSync(join(dataDir, 'postgres')).filter((name) => name.startsWith('unfinished'))).toEqual(
    [],
  );
  expect(fs.statSync(home).mode & 0o777).toBe(0o700);
});

test('those who start at once share one server, and the last to leave stops it', async () => {
  const [first, second] = await Promise.all([start(), start()]);
  expect(second.url).toBe(first.url);
  const pid = postgresPid(dataDir);
  await first.stop();
  await expectDataKept(second);
  await second.stop();
  expect(hasEnded(pid)).toBe(true);
  expect(postgresPid(dataDir)).toBeNull();
});

test('it recovers from kill -9, even when another program now has the old process id', async () => {
  const killed = await start();
  await killHard(postgresPid(dataDir));
  expect(killed.isRunning()).toBe(false);

  const bystander = spawn('sleep', ['60'], { uid: fs.statSync(join(dataDir, 'postgres/data')).uid });
  try {
    const pidFile = join(dataDir, 'postgres/data/postmaster.pid');
    fs.writeFileSync(pidFile, fs.readFileSync(pidFile, 'utf8').replace(/^\d+/, String(bystander.pid)));
    await expectDataKept(await start());
    expect(hasEnded(bystander.pid)).toBe(false);
  } finally {
    bystander.kill();
  }
});

test('a copy of a stopped data folder works elsewhere', async () => {
  const copy = join(home, 'copy');
  fs.cpSync(dataDir, copy, { recursive: true });
  started.push(await startLocalPostgres(copy));
  await expectDataKept(started.at(-1));
});

test('when Postgres will not start, its reason is given', async () => {
  const file = join(dataDir, 'postgres/data/postgresql.auto.conf');
  fs.writeFileSync(file, 'no_such_setting = 1\n');
  await expect(start()).rejects.toThrow(
    /^The local Postgres did not start: .*contains errors. See .*postgres.log/,
  );
  fs.writeFileSync(file, '');
});

describe('claims', () => {
  test('one whose process id was reused does not count', () => {
    const folder = join(home, 'reused');
    fs.mkdirSync(folder);
    fs.writeFileSync(join(folder, `${process.pid}-1-abcd`), '');
    expect(claimants(folder)).toEqual([]);
  });

  test('exclusive work never overlaps', async () => {
    const steps = [];
    const work = async () => {
      steps.push('in');
      await new Promise(setImmediate);
      steps.push('out');
    };
    await Promise.all([1, 2, 3].map(() => exclusively(join(home, 'lock'), work)));
    expect(steps).toEqual(['in', 'out', 'in', 'out', 'in', 'out']);
  });
});
