import { randomUUID } from 'node:crypto';
import { asAdmin } from '../../test/support/databases';
import { Database } from './database';
import { migrate } from './migrate';

async function withDatabase(options: string, use: (database: Database, url: string) => Promise<void>) {
  const url = new URL(`/test_${randomUUID().slice(0, 8)}`, process.env.TEST_DATABASE_URL);
  url.search = new URL(process.env.TEST_DATABASE_URL!).search;
  await asAdmin(`CREATE DATABASE ${url.pathname.slice(1)} ${options}`);
  const database = new Database(url.href);
  try {
    await use(database, url.href);
  } finally {
    await database.close();
    await asAdmin(`DROP DATABASE ${url.pathname.slice(1)} WITH (FORCE)`);
  }
}

test('processes that start together migrate once, and a newer database is refused', () =>
  withDatabase('', async (database, url) => {
    await Promise.all([migrate(database, url), migrate(database, url), migrate(database, url)]);
    expect(await database.query('SELECT name FROM migrations GROUP BY name HAVING count(*) > 1')).toEqual([]);
    await database.query(`INSERT INTO migrations (timestamp, name) VALUES (1, 'FromTheFuture')`);
    await expect(migrate(database, url)).rejects.toThrow(/newer Footfall.*FromTheFuture/);
  }));

test('a database that cannot hold all text is refused', () =>
  withDatabase(`TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'`, async (database, url) => {
    await expect(migrate(database, url)).rejects.toThrow('LATIN1');
  }));
