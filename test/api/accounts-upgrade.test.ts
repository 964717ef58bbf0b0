import { randomUUID, scryptSync } from 'node:crypto';
import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../migrations';
import { startTestApp, type TestApp } from '../support/app';
import { asAdmin } from '../support/databases';
import { Caller } from '../support/client';

const [userId, siteId] = [randomUUID(), randomUUID()];
const [email, password] = ['old@example.com', 'an old password'];
const name = `test_${randomUUID().replaceAll('-', '')}`;
let app: TestApp;

/** Rows as they were stored before profiles and teams, written without the product's own code. */
async function storeOldAccount(url: string) {
  const migrations = MIGRATIONS.filter((each) => each.name.slice(-13) <= '1798156800140');
  const old = await new DataSource({ type: 'postgres', url, migrations }).initialize();
  const key = scryptSync(password, 'salt', 32, { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 });
  try {
    await old.runMigrations();
    await old.query(`
      INSERT INTO users (id, email, password_hash, is_operator)
        VALUES ('${userId}', '${email}', 'scrypt$32768,8,3$${btoa('salt')}$${key.toString('base64')}', true);
      INSERT INTO sessions (token_hash, user_id, expires_at)
        VALUES (sha256('old-session'), '${userId}', now() + interval '1 day');
      INSERT INTO projects (public_id, domain, timezone, currency, allow_localhost, additional_domains, is_demo)
        VALUES ('${siteId}', 'example.com', 'UTC', 'USD', false, '{}', false);
      INSERT INTO memberships (project_id, user_id, role) SELECT id, '${userId}', 'owner' FROM projects;
      INSERT INTO api_keys (project_id, name, scopes, key_hash)
        SELECT id, 'Old', '{read,write}', sha256(('ff_old' || n)::bytea) FROM projects, generate_series(1, 21) n;
    `);
  } finally {
    await old.destroy();
  }
}

beforeAll(async () => {
  await asAdmin(`CREATE DATABASE ${name}`);
  const url = new URL(process.env.TEST_DATABASE_URL!);
  url.pathname = `/${name}`;
  await storeOldAccount(url.href);
  app = await startTestApp({ databaseUrl: url.href });
});
afterAll(async () => {
  await app?.close();
  await asAdmin(`DROP DATABASE ${name} WITH (FORCE)`);
});

const owner = () => new Caller(app.url).with({ cookie: 'footfall_session=old-session' });

test('an old session and password still sign in, to the same rights', async () => {
  const user = { id: userId, email, is_operator: true, email_verified: false };
  expect(await owner().ok('GET', 'auth/session')).toMatchObject({ user });
  expect(await owner().ok('GET', 'account/sessions')).toMatchObject([{ is_current: true, client: null }]);
  expect(await owner().ok('GET', `projects/${siteId}`)).toMatchObject({ role: 'owner' });
  expect(await new Caller(app.url).ok('POST', 'auth/sign-in', { email, password })).toMatchObject({ user });
});

test('old keys read and write, also more of them than a site may now make', async () => {
  const keys = await owner().ok('GET', `projects/${siteId}/api-keys`);
  expect(keys).toEqual(
    Array(21).fill(expect.objectContaining({ name: 'Old', prefix: null, created_by: null })),
  );
  const server = new Caller(app.url).with({ authorization: 'Bearer ff_old21' });
  const events = [{ event_name: 'pageview', url: 'https://example.com/' }];
  expect(await server.ok('POST', 'events', { events })).toMatchObject({ accepted: 1 });
  expect(await server.ok('GET', '/api/analytics?start=2026-06-10&end=2026-06-10')).toMatchObject({
    website_id: siteId,
  });
});
