/** BullMQ's workers on Postgres, with fewer connections, wake-ups and queries for each job. */
import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresConnection, PostgresQueueBackend, type PostgresConnectionOptions } from 'bullmq';
import pLimit from 'p-limit';

type ListenClient = Awaited<ReturnType<PostgresConnection['getListenClient']>>;

/** Jobs that come closer together than this are a stream, which is cheaper to poll than to be told of. */
const STREAM_GAP_MS = 20;
const POLL_MS = 40;

/** Postgres wakes every listening connection at each step of every job, so all workers of a process share one. */
export class Listener {
  private readonly connection: PostgresConnection;
  private readonly inTurn = pLimit(1);

  constructor(pool: PostgresConnectionOptions) {
    this.connection = new PostgresConnection(pool).setMaxListeners(0);
  }

  /** A connection for one worker. Closing it leaves the listener to the others. */
  lend(pool: PostgresConnectionOptions): PostgresConnection {
    const lent = new PostgresConnection(pool);
    lent.getListenClient = () => this.client();
    this.connection.on('listenerinvalidated', () => lent.emit('listenerinvalidated'));
    return lent;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private async client(): Promise<ListenClient> {
    const client = await this.connection.getListenClient();
    (client as unknown as NodeJS.EventEmitter).setMaxListeners(0);
    // All that a worker asks of it. `pg` wants one query at a time.
    return {
      query: (text: string) => this.inTurn(() => client.query(text)),
      on: client.on.bind(client),
      removeListener: client.removeListener.bind(client),
    } as ListenClient;
  }
}

export class WorkerBackend extends PostgresQueueBackend {
  private isDrained = false;
  private isStreaming = false;
  private claimedAt = -Infinity;

  override async moveToActive(token: string, name?: string): Promise<unknown[]> {
    const next: unknown[] = await super.moveToActive(token, name);
    this.isDrained = !next[0];
    if (next[0]) {
      this.isStreaming ||= performance.now() - this.claimedAt < STREAM_GAP_MS;
      this.claimedAt = performance.now();
    }
    return next;
  }

  /** A worker that has found the queue empty is already waiting for the next job. */
  override moveToCompleted: PostgresQueueBackend['moveToCompleted'] = (
    job,
    value,
    remove,
    token,
    fetchNext,
  ) => super.moveToCompleted(job, value, remove, token, fetchNext && !this.isDrained);

  override async waitForJob(seconds: number): ReturnType<PostgresQueueBackend['waitForJob']> {
    if (!this.isStreaming) return super.waitForJob(seconds);
    this.isStreaming = false;
    await sleep(Math.min(POLL_MS, seconds * 1000));
    return null;
  }
}
