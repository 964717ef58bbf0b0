import { once } from 'node:events';
import { createServer } from 'node:net';
import { Client } from 'pg';
import { freePort } from '../../test/setup/free-port';
import { startRedis } from '../../test/setup/redis';
import { checkDatabase, checkRedis } from './check-services';

const databaseUrl = (changes) => Object.assign(new URL(process.env.TEST_DATABASE_URL), changes).href;

async function withRedis(settings, check) {
  const redis = await startRedis(settings);
  try {
    await check(redis.url);
  } finally {
    await redis.stop();
  }
}

describe('Postgres', () => {
  test('a working one passes', async () => {
    await expect(checkDatabase(databaseUrl({}))).resolves.toBeUndefined();
  });

  test('a wrong password is named, and not shown', async () => {
    const { message } = await checkDatabase(databaseUrl({ password: 's3cret' })).catch((error) => error);
    expect(message).toMatch(/^Cannot use Postgres at .* \(DATABASE_URL\): password authentication failed/);
    expect(message).not.toContain('s3cret');
  });

  test('a missing database is named', async () => {
    await expect(checkDatabase(databaseUrl({ pathname: '/absent' }))).rejects.toThrow(
      '"absent" does not exist',
    );
  });

  test('a database that cannot hold all text is refused', async () => {
    const admin = new Client(databaseUrl({}));
    await admin.connect();
    const name = `latin_${process.pid}`;
    await admin.query(`CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'`);
    try {
      await expect(checkDatabase(databaseUrl({ pathname: name }))).rejects.toThrow(
        'LATIN1, and Footfall needs UTF8',
      );
    } finally {
      await admin.query(`DROP DATABASE ${name} WITH (FORCE)`);
      await admin.end();
    }
  });
});

describe('Redis', () => {
  test('a durable one gets no warning', () =>
    withRedis({}, async (url) => expect(await checkRedis(url)).toBeNull()));

  test('a warning names what can be lost, and just the settings to change', () =>
    withRedis({ appendfsync: 'everysec', 'maxmemory-policy': 'allkeys-lru' }, async (url) =>
      expect(await checkRedis(url)).toBe(
        'Redis evicts keys (allkeys-lru): once full, it can drop any accepted event that is still queued. Set "maxmemory-policy noeviction". ' +
          'Redis does not sync each write (everysec): a crash of its machine can lose the events accepted in about the last 2 seconds. Set "appendfsync always".',
      ),
    ));

  test('a wrong or missing password is named', () =>
    withRedis({ requirepass: 'right' }, async (url) => {
      await expect(checkRedis(url)).rejects.toThrow('the password is wrong or missing');
      await expect(checkRedis(url.replace('//', '//:wrong@'))).rejects.toThrow(
        'the password is wrong or missing',
      );
      expect(await checkRedis(url.replace('//', '//:right@'))).toBeNull();
    }));

  test('a database number that it lacks is named', () =>
    withRedis({}, (url) => expect(checkRedis(`${url}/99`)).rejects.toThrow('DB index is out of range')));

  test('a closed port is named', async () => {
    const port = await freePort();
    await expect(checkRedis(`redis://127.0.0.1:${port}`)).rejects.toThrow(
      `Cannot use Redis at 127.0.0.1:${port} (REDIS_URL): nothing is listening there.`,
    );
  });
});

test('a server that never answers is given up on', async () => {
  const port = await freePort();
  const silent = createServer((socket) => socket.resume()).listen(port, '127.0.0.1');
  await once(silent, 'listening');
  try {
    await Promise.all([
      expect(checkDatabase(`postgres://u:p@127.0.0.1:${port}/x`)).rejects.toThrow('no answer in 5 seconds'),
      expect(checkRedis(`redis://127.0.0.1:${port}`)).rejects.toThrow('no answer in 5 seconds'),
    ]);
  } finally {
    silent.close();
  }
});
