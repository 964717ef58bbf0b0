/** What the database tells of the installation. It is not migrated for this. */
import { keyMismatch, readLastStart } from '../backup/last-start';
import type { Config } from '../config/config';
import { Database, hasTable, type Sql } from '../database/database';
import { pendingMigrations } from '../database/migrate';
import { Secrets } from '../database/secrets';
import { liveProcesses } from '../processes/process-registry';
import { postgresRisks } from '../queue/durability';
import { queueDepth } from '../queue/enrich-jobs';
import { connectQueues } from '../queue/queue.module';
import { check, fault, type Finding, ok, type Outcome, warning } from './finding';

/** Locks in the queue last 15 seconds, and are timed by each process's own clock. */
const MOST_SKEW_MS = 5000;

async function postgres(sql: Sql): Promise<Outcome[]> {
  const before = Date.now();
  const [server] = await sql.query<{ version: string; size: string; now: Date }>(
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version, now(),
       pg_size_pretty(pg_database_size(current_database())) AS size`,
  );
  const { version, size, now } = server!;
  const skew = Math.max(before - now.getTime(), now.getTime() - Date.now());
  const risks = await postgresRisks(sql);
  if (skew > MOST_SKEW_MS)
    risks.push(`Its clock is ${Math.round(skew / 1000)} seconds off this machine's. Run NTP on both.`);
  return [ok(`Version ${version}, holding ${size}.`), ...risks.map(warning)];
}

async function schema(sql: Sql): Promise<Outcome> {
  const { length } = await pendingMigrations(sql);
  return length > 0
    ? warning(`Migrations to run: ${length}. The next start runs them, as does "footfall migrate".`)
    : ok('Up to date.');
}

async function secretKey(sql: Sql, config: Config): Promise<Outcome> {
  const last = await readLastStart(sql);
  if (!last) return ok('No server has recorded one yet.');
  const mismatch = keyMismatch(config, last);
  return mismatch ? fault(mismatch) : ok('It is the one that the server last started with.');
}

async function processes(sql: Sql): Promise<Outcome> {
  const live = await liveProcesses(sql);
  if (live.length === 0) return ok('None is running.');
  const running = `Running: ${live.map(({ host, pid, roles }) => `${pid} on ${host} (${roles.join(', ')})`).join('; ')}.`;
  if (!live.some(({ roles }) => roles.includes('worker')))
    return fault(`${running} None is a worker, so events wait in the queue.`);
  const versions = new Set(live.map(({ version }) => version));
  return versions.size > 1
    ? warning(`${running} They are of releases ${[...versions].join(' and ')}.`)
    : ok(running);
}

async function queue(database: Database, config: Config): Promise<Outcome> {
  const last = await readLastStart(database);
  if (last?.usesRedis && !config.redisUrl)
    return warning('The server last queued events in Redis. Without its REDIS_URL, those are not seen.');
  if (!config.redisUrl && !(await hasTable(database, 'bullmq.job'))) return ok('The first start makes it.');
  const queues = await connectQueues(config, new Secrets(database));
  try {
    const depth = (await queueDepth(queues.enrich)) + (await queueDepth(queues.bulk));
    const text = `In ${config.redisUrl ? 'Redis' : 'Postgres'}. Batches waiting: ${depth}.`;
    if (depth >= config.maxQueueDepth)
      return fault(`${text} That reaches MAX_QUEUE_DEPTH, so events are refused. Add workers.`);
    return (await queues.enrich.isPaused())
      ? warning(`${text} It is paused: resume it at /admin/queues.`)
      : ok(text);
  } finally {
    await queues.onApplicationShutdown();
  }
}

async function failedEvents(sql: Sql): Promise<Outcome> {
  const [failed] = await sql.query<{ count: number }>('SELECT count(*) FROM failed_items');
  return failed!.count > 0
    ? warning(`Set aside: ${failed!.count}. See their causes, and retry them, at /admin.`)
    : ok('None.');
}

async function operator(sql: Sql): Promise<Outcome> {
  const [operators] = await sql.query<{ count: number }>('SELECT count(*) FROM users WHERE is_operator');
  return operators!.count > 0
    ? ok(`Accounts: ${operators!.count}.`)
    : warning('There is none. Run "footfall grant-operator EMAIL".');
}

export async function checkInstallation(
  config: Config,
  { canQueue }: { canQueue: boolean },
): Promise<Finding[]> {
  const database = new Database(config.databaseUrl);
  try {
    const basics = [
      ...(await check('Postgres', () => postgres(database))),
      ...(await check('Schema', () => schema(database))),
    ];
    // The rest read tables as this release knows them.
    if (basics.at(-1)!.verdict !== 'ok') return basics;
    return [
      ...basics,
      ...(await check('Secret key', () => secretKey(database, config))),
      ...(await check('Processes', () => processes(database))),
      ...(canQueue ? await check('Queue', () => queue(database, config)) : []),
      ...(await check('Failed events', () => failedEvents(database))),
      ...(await check('Operators', () => operator(database))),
    ];
  } finally {
    await database.close();
  }
}
