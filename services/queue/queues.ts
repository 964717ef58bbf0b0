/** The BullMQ queues and their workers. */
import { Logger, type OnApplicationShutdown } from '@nestjs/common';
import { Queue, Worker, type JobsOptions } from 'bullmq';
import { withTimeout } from '../time/timeout';
import type { Backend } from './backend';
import { UNFINISHED } from './enrich-jobs';
import type { Jobs, QueueName } from './jobs';

// An accepted event is never given up: what fails is an outage, and that ends.
const FOR_EVER = 1_000_000;
const JOB_OPTIONS: JobsOptions = {
  attempts: FOR_EVER,
  backoff: { type: 'capped' },
  removeOnComplete: true,
  stackTraceLimit: 1,
};
const backoffStrategy = (attempts: number): number => Math.min(2 ** attempts * 500, 15_000);
const DRAIN_MS = 15_000;

export class Queues implements OnApplicationShutdown {
  readonly enrich: Queue<Jobs['enrich']>;
  readonly bulk: Queue<Jobs['bulk']>;
  readonly rollup: Queue<Jobs['rollup']>;
  readonly mail: Queue<Jobs['mail']>;
  readonly sync: Queue<Jobs['sync']>;
  readonly alerts: Queue<Jobs['alerts']>;
  readonly deliver: Queue<Jobs['deliver']>;
  readonly import: Queue<Jobs['import']>;
  readonly archive: Queue<Jobs['archive']>;
  private readonly workers: Worker[] = [];
  private readonly logger = new Logger('queue');
  private readonly warnedAt = new Map<QueueName, number>();
  private readonly stop = new AbortController();
  private isClosed = false;

  private constructor(
    private readonly backend: Backend,
    readonly takesJobs: boolean,
  ) {
    this.enrich = this.open('enrich');
    this.bulk = this.open('bulk');
    this.rollup = this.open('rollup');
    this.mail = this.open('mail');
    this.sync = this.open('sync');
    this.alerts = this.open('alerts');
    this.deliver = this.open('deliver');
    this.import = this.open('import');
    this.archive = this.open('archive');
  }

  static async connect(backend: Backend, takesJobs = false): Promise<Queues> {
    let queues: Queues | undefined;
    try {
      await backend.prepare();
      queues = new Queues(backend, takesJobs);
      await withTimeout(Promise.all(queues.all.map((queue) => queue.waitUntilReady())), 30_000);
    } catch (error) {
      await (queues?.onApplicationShutdown() ?? backend.close());
      throw new Error(`The queue cannot be opened: ${(error as Error).message}`, { cause: error });
    }
    return queues;
  }

  get all(): Queue[] {
    return [
      this.enrich,
      this.bulk,
      this.rollup,
      this.mail,
      this.sync,
      this.alerts,
      this.deliver,
      this.import,
      this.archive,
    ];
  }

  /** Aborted once the process is stopping. A long job should end then, and leave the rest to its next run. */
  get stopping(): AbortSignal {
    return this.stop.signal;
  }

  /** Loads no job. Redis is asked for one queue after the other, in the order given. */
  async unfinishedIn<Name extends QueueName>(names: readonly Name[]): Promise<{ queue: Name; id: string }[]> {
    if (this.backend.unfinishedIn) return this.backend.unfinishedIn(names);
    const jobs: { queue: Name; id: string }[][] = [];
    for (const queue of names)
      jobs.push((await this[queue].getRanges(UNFINISHED, 0, -1)).map((id) => ({ queue, id })));
    return jobs.flat();
  }

  /** Does nothing unless this process is a worker. A handler may see a job twice, so it must be safe to repeat. */
  async work<Name extends QueueName>(
    name: Name,
    concurrency: number,
    handle: (data: Jobs[Name], queuedAt: number, id: string) => Promise<void>,
  ): Promise<void> {
    if (!this.takesJobs) return;
    const worker = new Worker<Jobs[Name]>(
      name,
      (job) => handle(job.data, job.timestamp, job.id!),
      {
        ...this.backend.worker,
        concurrency,
        // BullMQ remembers a failed first connection. A worker that ran on it would spin, and let no timer fire.
        autorun: false,
        // Short, so that the jobs of a killed process are soon taken up again.
        lockDuration: 15_000,
        stalledInterval: 5000,
        maxStalledCount: FOR_EVER,
        runRetryDelay: 2000,
        settings: { backoffStrategy },
      },
      this.backend.factory!,
    );
    worker.on('error', (error) => this.warn(name, error));
    worker.on('failed', (_job, error) => this.warn(name, error));
    this.workers.push(worker);
    await worker.waitUntilReady();
    worker.run().catch((error: Error) => this.warn(name, error));
  }

  /** Lets running jobs finish. One that is cut off runs again after the next start. */
  async onApplicationShutdown(): Promise<void> {
    this.stop.abort(new Error('The process is stopping'));
    for (const group of [this.workers, this.all]) {
      await Promise.allSettled(
        group.map((each) =>
          withTimeout(each.close(), DRAIN_MS).catch(() => void each.disconnect().catch(() => {})),
        ),
      );
    }
    this.isClosed = true;
    await withTimeout(this.backend.close(), 2000).catch(() => {});
  }

  private open<Name extends QueueName>(name: Name): Queue<Jobs[Name]> {
    const options = { ...this.backend.producer, defaultJobOptions: JOB_OPTIONS };
    const queue: Queue = new Queue(name, options, this.backend.factory!);
    queue.on('error', (error) => this.warn(name, error));
    return queue as Queue<Jobs[Name]>;
  }

  /** An outage raises an error on every attempt. One line in ten seconds tells as much. */
  private warn(name: QueueName, error: Error): void {
    // A pool reports itself ended once it has told its connections to close. What befalls them then is no news.
    if (this.isClosed) return;
    if (Date.now() - (this.warnedAt.get(name) ?? 0) < 10_000) return;
    this.warnedAt.set(name, Date.now());
    this.logger.warn(`${name}: ${error.message || String(error)}. It will be tried again.`);
  }
}
