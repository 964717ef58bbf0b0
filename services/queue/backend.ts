/** Where the queues live: in Redis when there is one, else in Postgres. */
import {
  createPostgresBackend,
  DEFAULT_SCHEMA,
  runMigrations,
  type BackendFactory,
  type ConnectionOptions,
  type PostgresConnectionOptions,
  type RedisQueueBackend,
} from 'bullmq';
import { Pool, type PoolConfig } from 'pg';
import type { Config } from '../config/config';
import { Listener, WorkerBackend } from './postgres-workers';

interface Options {
  connection: ConnectionOptions;
  prefix?: string;
}

export interface Backend {
  /** BullMQ types each backend apart, though queues and workers behave alike on both. */
  factory: BackendFactory<RedisQueueBackend, ConnectionOptions> | undefined;
  producer: Options;
  worker: Options;
  /** The unfinished jobs of these queues at one moment, where BullMQ's own calls would each see another. */
  unfinishedIn?<Name extends string>(queues: readonly Name[]): Promise<{ queue: Name; id: string }[]>;
  prepare(): Promise<void>;
  close(): Promise<void>;
}

const POOL_SIZE = 6;
const SEARCH_PATH = `-c search_path=${DEFAULT_SCHEMA}`;

function inRedis(url: string, installation: string): Backend {
  // Two installations may share one Redis, and must not take each other's jobs.
  const prefix = `footfall:${installation}`;
  const retryStrategy = (): number => 1000;
  return {
    factory: undefined,
    // With Redis down, adding a job fails at once. A worker waits for it to return.
    producer: { prefix, connection: { url, retryStrategy, enableOfflineQueue: false } },
    worker: { prefix, connection: { url, retryStrategy, maxRetriesPerRequest: null } },
    prepare: async () => {},
    close: async () => {},
  };
}

// The default, pglz, takes longer over a batch than the rest of its way through Postgres. Not every build has lz4.
const COMPRESS_QUICKLY = `SELECT set_config(name, 'lz4', false) FROM pg_settings
  WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)`;

function newPool(url: string, options: PoolConfig = {}): Pool {
  const pool = new Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 60_000,
    keepAlive: true,
    application_name: 'footfall queues',
    options: SEARCH_PATH,
    ...options,
  });
  // A lost connection fails the query that uses it. Without listeners it would also end the process.
  pool.on('error', () => {});
  // Each queue and each worker adds one.
  pool.setMaxListeners(0);
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Left to itself, BullMQ opens a pool for each queue and each worker, and a few processes would use up Postgres. */
function inPostgres(url: string): Backend {
  // Two, so that a sender's answer never waits for the workers.
  const producers = newPool(url, {
    onConnect: (client) => client.on('error', () => {}).query(COMPRESS_QUICKLY),
  });
  // Workers only claim and finish jobs. If a crash forgets that, the job runs again, which every handler allows.
  const workers = newPool(url, { max: POOL_SIZE + 1, options: `${SEARCH_PATH} -c synchronous_commit=off` });
  const listener = new Listener(workers as unknown as PostgresConnectionOptions);
  const factory: typeof createPostgresBackend = (name, options, use) =>
    use?.withBlockingConnection
      ? new WorkerBackend(listener.lend(options.connection), name, options)
      : createPostgresBackend(name, options, use);
  return {
    factory: factory as unknown as Backend['factory'],
    producer: { connection: producers as unknown as ConnectionOptions },
    worker: { connection: workers as unknown as ConnectionOptions },
    async unfinishedIn(queues) {
      const text = `SELECT queue, id FROM job WHERE queue = ANY ($1) AND state <> 'completed'`;
      return (await producers.query(text, [queues])).rows as never;
    },
    async prepare() {
      const client = await producers.connect();
      await runMigrations(client).finally(() => client.release(true));
    },
    close: async () =>
      void (await Promise.all([producers.end(), listener.close().then(() => workers.end())])),
  };
}

export const chooseBackend = ({ redisUrl, databaseUrl }: Config, installation: string): Backend =>
  redisUrl ? inRedis(redisUrl, installation) : inPostgres(databaseUrl);
