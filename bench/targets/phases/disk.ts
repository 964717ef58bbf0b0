/** What both sites take on disk: each table with its indexes, and the files beside the database. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_SCHEMA as QUEUE_SCHEMA } from 'bullmq';
import { openPostgres } from '../../baselines/postgres';
import { sum, whole } from '../../figures';
import { SIZES } from '../results';
import type { Run } from '../run';

const TABLES = `
  SELECT nspname AS schema, coalesce(pg_partition_root(pg_class.oid), pg_class.oid)::regclass::text AS name,
    sum(pg_total_relation_size(pg_class.oid)) AS bytes
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relkind IN ('r', 'm') AND nspname NOT IN ('pg_catalog', 'information_schema') GROUP BY 1, 2`;

function bytesIn(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory()
    ? sum(readdirSync(path).map((name) => bytesIn(join(path, name))))
    : (stats?.size ?? 0);
}

export async function measureDisk(run: Run): Promise<void> {
  if (run.state.hasLiveEvents)
    return run.say('Not measured again', 'live phases have added events since the load');
  if (!run.state.sites) throw new Error('The sites are not loaded.');
  const dataDir = run.path('footfall');
  const files = readdirSync(dataDir).filter((name) => name !== 'postgres');
  if (!files.includes('parquet'))
    throw new Error('There are no Parquet files yet. Run the phase "reports" first.');

  const parts = Object.fromEntries(files.map((name) => [`${name}/`, bytesIn(join(dataDir, name))]));
  let queue = 0;
  const database = await openPostgres(dataDir);
  for (const { schema, name, bytes } of await database.query(TABLES).finally(() => database.close())) {
    if (schema === QUEUE_SCHEMA) queue += Number(bytes);
    else parts[String(name)] = Number(bytes);
  }
  const events = sum(SIZES.map((size) => run.state.histories[size]!.sent.events));
  run.results.disk = { events, parts, queue };
  for (const [name, bytes] of Object.entries(parts))
    if (bytes > 10 * events) run.say(name, `${whole(bytes / events)} bytes an event`);
  run.say('In all', `${whole(sum(Object.values(parts)) / events)} bytes an event`);
}
