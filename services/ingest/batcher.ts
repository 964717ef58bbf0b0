/** Gathers what concurrent requests bring into one commit, with a job for each site. */
import { Injectable } from '@nestjs/common';
import { LIMITS } from '../../shared/limits';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { newJobId, queueDepth } from '../queue/enrich-jobs';
import type { Jobs, QueuedItem } from '../queue/jobs';
import { Queues } from '../queue/queues';
import { withTimeout } from '../time/timeout';

interface Delivery {
  site: string;
  items: QueuedItem[];
  resolve: () => void;
  reject: (error: unknown) => void;
}

// A job costs as much as dozens of events. Beacons wait this long after a commit, unless enough have come.
const SPACING_MS = 25;
const ENOUGH_DELIVERIES = 50;
const COMMIT_TIMEOUT_MS = 5000;
const DEPTH_FRESH_MS = 500;

function intoJobs(deliveries: Delivery[]): Jobs['enrich'][] {
  const jobs: Jobs['enrich'][] = [];
  const open = new Map<string, Jobs['enrich']>();
  for (const { site, items } of deliveries) {
    let job = open.get(site);
    if (!job || job.items.length + items.length > LIMITS.eventsPerBatch) {
      job = { site, items: [] };
      open.set(site, job);
      jobs.push(job);
    }
    job.items.push(...items);
  }
  return jobs;
}

@Injectable()
export class Batcher {
  private waiting: Delivery[] = [];
  private isUrgent = false;
  private isCommitting = false;
  private committedAt = -Infinity;
  private timer: NodeJS.Timeout | undefined;
  private depth = { jobs: 0, readAt: -Infinity };

  constructor(
    private readonly queues: Queues,
    private readonly config: Config,
  ) {}

  /** Resolves once the queue has committed the items. `urgent` is for senders who wait for the answer. */
  add(site: string, items: QueuedItem[], { urgent }: { urgent: boolean }): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ site, items, resolve, reject });
      this.isUrgent ||= urgent || this.waiting.length >= ENOUGH_DELIVERIES;
      this.schedule();
    });
  }

  /** Throws the 503 that a sender would get now. */
  async checkRoom(): Promise<void> {
    this.depth = { jobs: await this.ask(queueDepth(this.queues.enrich)), readAt: performance.now() };
    if (this.depth.jobs >= this.config.maxQueueDepth) {
      throw Problem.unavailable('The queue is too deep to take more. Send it again shortly.');
    }
  }

  private schedule(): void {
    if (this.isCommitting || this.waiting.length === 0) return;
    const wait = this.isUrgent ? 0 : this.committedAt + SPACING_MS - performance.now();
    if (wait > 0) this.timer ??= setTimeout(() => void this.flush(), wait);
    else void this.flush();
  }

  private async flush(): Promise<void> {
    const deliveries = this.waiting;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting = [];
    this.isUrgent = false;
    this.isCommitting = true;
    try {
      await this.commit(intoJobs(deliveries));
      for (const { resolve } of deliveries) resolve();
    } catch (error) {
      for (const { reject } of deliveries) reject(error);
    }
    this.isCommitting = false;
    this.committedAt = performance.now();
    this.schedule();
  }

  private async commit(jobs: Jobs['enrich'][]): Promise<void> {
    const { jobs: known, readAt } = this.depth;
    if (known >= this.config.maxQueueDepth || performance.now() - readAt > DEPTH_FRESH_MS)
      await this.checkRoom();
    const bulk = jobs.map((data) => ({ name: 'batch', data, opts: { jobId: newJobId(data.site) } }));
    await this.ask(this.queues.enrich.addBulk(bulk));
    this.depth.jobs += jobs.length;
  }

  private ask<Result>(call: Promise<Result>): Promise<Result> {
    return withTimeout(call, COMMIT_TIMEOUT_MS).catch(() => {
      throw Problem.unavailable('The queue is not available. Send it again shortly.');
    });
  }
}
