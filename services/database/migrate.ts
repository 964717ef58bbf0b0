import { DataSource } from 'typeorm';
import { MIGRATIONS } from '../../migrations';
import type { Database, Sql } from './database';
import { lock } from './locks';

/** Brings the schema up to date, all or nothing, one process at a time. */
export async function migrate(database: Database, url: string): Promise<void> {
  await database.transaction(async (tx) => {
    await lock(tx, 'migrations');
    await refuseUnfit(tx);
    const source = await new DataSource({ type: 'postgres', url, migrations: MIGRATIONS }).initialize();
    try {
      await source.runMigrations({ transaction: 'all' });
    } finally {
      await source.destroy();
    }
  });
}

async function refuseUnfit(sql: Sql): Promise<void> {
  const [state] = await sql.query<{ encoding: string; migrated: boolean }>(
    `SELECT current_setting('server_encoding') AS encoding, to_regclass('migrations') IS NOT NULL AS migrated`,
  );
  if (state!.encoding !== 'UTF8') {
    throw new Error(
      `The database's encoding is ${state!.encoding}. Footfall needs one made with ENCODING 'UTF8'.`,
    );
  }
  if (!state!.migrated) return;
  const known = MIGRATIONS.map(({ name }) => name);
  const [unknown] = await sql.query<{ name: string }>('SELECT name FROM migrations WHERE name <> ALL($1)', [
    known,
  ]);
  if (unknown) {
    throw new Error(
      `The database belongs to a newer Footfall or another program: it has migration ${unknown.name}.`,
    );
  }
}
