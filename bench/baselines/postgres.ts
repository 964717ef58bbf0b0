/** Plain Postgres: a cluster of its own with Footfall's settings, and more memory for each query. */
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Client } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { startLocalPostgres } from '../../services/local-postgres/local-postgres';
import { filesOf } from '../history/history';
import { columnList, TABLE_NAMES } from './schema';
import type { Baseline, Store } from './sql-engine';

const TYPES = { small: 'integer', big: 'bigint', date: 'date', label: 'text', text: 'text' };

const SESSION = {
  work_mem: '1GB',
  maintenance_work_mem: '1GB',
  effective_cache_size: '16GB',
  // At the default of 0.1 it plans the top lists for one core.
  parallel_tuple_cost: 0.05,
  statement_timeout: '5min',
};

const INDEXES = [
  'events (site_id, time)',
  'events (site_id, visitor, time)',
  "events (site_id, page, time) INCLUDE (visitor, day) WHERE name = 'pageview'",
  "events (site_id, name, time) INCLUDE (visitor, day) WHERE name <> 'pageview'",
  'payments (site_id, time)',
];

export async function openPostgres(folder: string): Promise<Store & { url: string; client: Client }> {
  const server = await startLocalPostgres(folder, { detached: false });
  const options = Object.entries(SESSION).map(([name, value]) => `-c ${name}=${value}`);
  const client = new Client({ connectionString: server.url, options: options.join(' ') });
  // A lost connection also fails the query that meets it.
  client.on('error', () => {});
  const close = (): Promise<void> => client.end().finally(() => server.stop());
  await client.connect().catch((error: unknown) => close().then(() => Promise.reject(error)));
  return { url: server.url, client, close, query: async (sql) => (await client.query(sql)).rows };
}

async function withClient(folder: string, work: (client: Client) => Promise<unknown>): Promise<void> {
  const { client, close } = await openPostgres(folder);
  await work(client).finally(close);
}

async function load(folder: string, history: string): Promise<void> {
  // A table that is made and filled in one transaction then writes no WAL. Later commits are as durable as ever.
  await withClient(folder, async (client) => {
    await client.query('ALTER SYSTEM SET wal_level = minimal');
    await client.query('ALTER SYSTEM SET max_wal_senders = 0');
  });
  await withClient(folder, async (client) => {
    await client.query('BEGIN');
    for (const table of TABLE_NAMES) {
      await client.query(`CREATE TABLE ${table} (${columnList(table, TYPES)})`);
      for (const file of filesOf(history, table)) {
        const copy = client.query(copyFrom(`COPY ${table} FROM STDIN (NULL '', FREEZE)`));
        await pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), copy);
      }
    }
    for (const index of INDEXES) await client.query(`CREATE INDEX ON ${index}`);
    await client.query('COMMIT');
    await client.query('VACUUM ANALYZE');
  });
}

export const POSTGRES: Baseline = {
  name: 'postgres',
  dialects: {
    'Plain Postgres': {
      visitors: (condition) => `count(DISTINCT visitor) ${condition && `FILTER (WHERE ${condition})`}`,
      // Its count(DISTINCT) sorts, on one core.
      groupsFirst: true,
    },
  },
  load,
  open: openPostgres,
};
