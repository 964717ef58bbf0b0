/** Where the queues live: in Redis when there is one, else in Postgres. */
import {
  createPostgresBackend,
  type BackendFactory,
  type ConnectionOptions,
  type RedisQueueBackend,
} from 'bullmq';
import type { Config } from '../config/config';

interface Options {
  connection: ConnectionOptions;
  prefix?: string;
}

export interface Backend {
  /** BullMQ types each backend apart, though queues and workers behave alike on both. */
  factory: BackendFactory<RedisQueueBackend, ConnectionOptions> | undefined;
  producer: Options;
  worker: Options;
}

export function chooseBackend({ redisUrl, databaseUrl }: Config, installation: string): Backend {
  if (redisUrl) {
    // Two installations may share one Redis, and must not take each other's jobs.
    const prefix = `footfall:${installation}`;
    const retryStrategy = (): number => 1000;
    return {
      factory: undefined,
      // With Redis down, adding a job fails at once. A worker waits for it to return.
      producer: { prefix, connection: { url: redisUrl, retryStrategy, enableOfflineQueue: false } },
      worker: { prefix, connection: { url: redisUrl, retryStrategy, maxRetriesPerRequest: null } },
    };
  }
  const connection = {
    connectionString: databaseUrl,
    migrate: true,
    max: 3,
    connectionTimeoutMillis: 10_000,
  };
  const options = { connection: connection as ConnectionOptions };
  return {
    factory: createPostgresBackend as unknown as Backend['factory'],
    producer: options,
    worker: options,
  };
}
