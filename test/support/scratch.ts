/** Empty databases and folders that go when the test file is done. */
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';
import { asAdmin, newDatabaseName, urlOf } from './databases';

export function useScratch() {
  const home = mkdtempSync(join(tmpdir(), 'footfall-scratch-'));
  const names: string[] = [];
  afterAll(async () => {
    for (const name of names) {
      await asAdmin(`DROP DATABASE ${name} WITH (FORCE)`);
      await asAdmin(`DROP ROLE ${name}`);
    }
    rmSync(home, { recursive: true, force: true });
  });
  const path = (suffix = '') => join(home, `${randomUUID()}${suffix}`);

  /** Its owner is no superuser, as on a hosted Postgres. */
  async function database() {
    const name = newDatabaseName();
    await asAdmin(`CREATE ROLE ${name} LOGIN PASSWORD 'password'`);
    await asAdmin(`CREATE DATABASE ${name} OWNER ${name}`);
    names.push(name);
    return Object.assign(new URL(urlOf(name)), { username: name, password: 'password' }).href;
  }

  return {
    path,
    database,
    /** The settings of an installation that has never started. */
    installation: async () => ({ databaseUrl: await database(), dataDir: path(), secretKey: null }),
  };
}

export async function connect(url: string) {
  const client = new Client(url);
  client.on('error', () => {});
  await client.connect();
  return client;
}

export async function queryAt(url: string, text: string): Promise<any[]> {
  const client = await connect(url);
  return (await client.query(text).finally(() => client.end())).rows;
}

export const tablesAt = async (url: string): Promise<string[]> =>
  (await queryAt(url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`)).map(
    ({ tablename }) => tablename,
  );
