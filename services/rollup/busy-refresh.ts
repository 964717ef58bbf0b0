/**
 * Refreshes busy sites on a thread of their own, so that their counting neither delays requests nor shares one core
 * with ingest. The thread takes tens of megabytes, so it lasts only while some site is busy.
 */
import { statSync } from 'node:fs';
import { MessageChannel, Worker } from 'node:worker_threads';
import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '../config/config';
import { Database } from '../database/database';
import type { Site } from '../sites/site';
import { SECOND } from '../time/span';
import { Refresh, type Refreshed, type Refresher } from './refresh';
import type { Answer, Request, ThreadData } from './refresh-thread';

/** A site is busy for a while after one refresh has met so many visitors. */
export const BUSY_VISITORS = 500;
const BUSY_MS = 10 * SECOND;
/** A step's rows should die young: collecting them later costs far more. */
const YOUNG_MB = 96;
const THREAD_FILE = require.resolve('./refresh-thread');

const warn = (error: unknown): void =>
  new Logger('rollup').warn(`The counting thread failed: ${String(error)}`);

interface Thread {
  worker: Worker;
  isReady: boolean;
}

function ask(worker: Worker, site: Site): Promise<Refreshed> {
  const { port1, port2: port } = new MessageChannel();
  worker.postMessage({ site, port } satisfies Request, [port]);
  return new Promise<Refreshed>((resolve, reject) => {
    port1.once('message', (answer: Answer) =>
      'fault' in answer ? reject(new Error(answer.fault)) : resolve(answer.refreshed),
    );
    port1.once('close', () => reject(new Error('The counting thread ended')));
  }).finally(() => port1.close());
}

@Injectable()
export class BusyRefresh implements Refresher, OnApplicationShutdown {
  private readonly here: Refresh;
  private readonly busy = new LRUCache<number, true>({ max: 1000, ttl: BUSY_MS });
  private thread: Thread | undefined;
  private asked = 0;
  private readonly builtAt = statSync(THREAD_FILE).mtimeMs;
  private mayStart = true;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    database: Database,
    private readonly config: Config,
  ) {
    this.here = new Refresh(database);
  }

  /** No site waits for the thread to start, so one that cannot start costs only speed. */
  async refresh(site: Site): Promise<Refreshed> {
    const refreshed = await (this.thread?.isReady && this.busy.has(site.id)
      ? this.apart(this.thread.worker, site)
      : this.here.refresh(site));
    if (refreshed.visitors >= BUSY_VISITORS) {
      // A lone batch is over before a thread could help.
      if (this.busy.has(site.id) && !this.thread && this.mayStart) this.tryToStart();
      this.busy.set(site.id, true);
    }
    return refreshed;
  }

  onApplicationShutdown(): Promise<void> {
    this.mayStart = false;
    return this.end();
  }

  private async apart(worker: Worker, site: Site): Promise<Refreshed> {
    this.asked++;
    try {
      return await ask(worker, site);
    } catch (error) {
      // A shutdown ended the thread. The work is still recorded, so another process or the next start finds it.
      if (!this.thread) return { visitors: 0, marksLeft: true, daysLeft: 'due' };
      throw error;
    } finally {
      this.asked--;
      this.idleTimer?.refresh();
    }
  }

  private tryToStart(): void {
    try {
      // The thread reads its code from disk, and a later release's must not meet this one's schema.
      if (statSync(THREAD_FILE).mtimeMs !== this.builtAt)
        throw new Error('Footfall was upgraded while it ran');
      this.start();
    } catch (error) {
      this.mayStart = false;
      warn(error);
    }
  }

  private start(): void {
    const worker = new Worker(THREAD_FILE, {
      workerData: { databaseUrl: this.config.databaseUrl } satisfies ThreadData,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB },
    });
    const thread: Thread = { worker, isReady: false };
    this.thread = thread;
    worker.once('message', () => (thread.isReady = true));
    worker.on('error', warn);
    worker.once('exit', () => (thread.isReady = false));
    worker.unref();
    this.idleTimer = setTimeout(() => this.asked === 0 && void this.end(), BUSY_MS).unref();
  }

  /** Its connections close with it, so what it had not committed is rolled back, and counted by a later pass. */
  private async end(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    clearTimeout(this.idleTimer);
    await thread?.worker.terminate();
  }
}
