/** Gathers what concurrent requests bring into one commit. */
import { Injectable } from '@nestjs/common';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { addBatches } from '../queue/add-batches';
import { Backlog, LIVE_SHARE, type Place } from '../queue/backlog';
import { LANES } from '../queue/enrich-jobs';
import type { QueuedItem } from '../queue/jobs';
import { Queues } from '../queue/queues';
import { withTimeout } from '../time/timeout';

interface Delivery {
  site: string;
  items: QueuedItem[];
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** What one site puts into one job, and those who wait for it. */
interface Batch {
  site: string;
  items: QueuedItem[];
  deliveries: Delivery[];
}

// A job costs as much as dozens of events. Beacons wait this long after a commit, unless enough have come.
const SPACING_MS = 25;
const ENOUGH_DELIVERIES = 50;
/** A full request, and the payments and beacons that come with it. */
const ITEMS_A_JOB = 1200;
const COMMIT_TIMEOUT_MS = 5000;
const BACKLOG_FRESH_MS = 500;
/** A long backlog takes long to read, so it is read again less eagerly. */
const BACKLOG_MS_A_JOB = 0.05;

/** A site gets only so much into one commit, so that its flood does not keep the others waiting for their answers. */
function intoBatches(deliveries: Delivery[]): { batches: Batch[]; later: Delivery[] } {
  const batches: Batch[] = [];
  const later: Delivery[] = [];
  const open = new Map<string, Batch>();
  const taken = new Map<string, number>();
  for (const delivery of deliveries) {
    const { site, items } = delivery;
    const before = taken.get(site) ?? 0;
    if (before >= LIVE_SHARE) {
      later.push(delivery);
      continue;
    }
    taken.set(site, before + items.length);
    let batch = open.get(site);
    if (!batch || batch.items.length + items.length > ITEMS_A_JOB) {
      batch = { site, items: [], deliveries: [] };
      open.set(site, batch);
      batches.push(batch);
    }
    batch.items.push(...items);
    batch.deliveries.push(delivery);
  }
  return { batches, later };
}

function refuse(deliveries: Delivery[], why: string): void {
  const problem = Problem.unavailable(`${why} Send it again shortly.`);
  for (const { reject } of deliveries) reject(problem);
}

@Injectable()
export class Batcher {
  private waiting: Delivery[] = [];
  private isUrgent = false;
  private isCommitting = false;
  private committedAt = -Infinity;
  private timer: NodeJS.Timeout | undefined;
  private backlog = new Backlog();
  private backlogReadAt = -Infinity;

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

  private schedule(): void {
    if (this.isCommitting || this.waiting.length === 0) return;
    const wait = this.isUrgent ? 0 : this.committedAt + SPACING_MS - performance.now();
    if (wait > 0) this.timer ??= setTimeout(() => void this.flush(), wait);
    else void this.flush();
  }

  private async flush(): Promise<void> {
    this.isCommitting = true;
    clearTimeout(this.timer);
    this.timer = undefined;
    // Requests that have arrived, but are not yet read, join this commit.
    await new Promise(setImmediate);
    const { batches, later } = intoBatches(this.waiting);
    this.waiting = later;
    this.isUrgent = later.length > 0;
    try {
      await this.commit(batches);
    } catch {
      // Those who were answered already keep their answer. Those who wait would only meet the same outage.
      refuse(
        [...batches.flatMap(({ deliveries }) => deliveries), ...this.waiting.splice(0)],
        'The queue is not available.',
      );
    }
    this.isCommitting = false;
    this.committedAt = performance.now();
    this.schedule();
  }

  private async commit(batches: Batch[]): Promise<void> {
    if (this.isBacklogStale(batches)) {
      this.backlog = await withTimeout(Backlog.read(this.queues), COMMIT_TIMEOUT_MS);
      this.backlogReadAt = performance.now();
    }
    const lanes: Record<Place['lane'], (Batch & Place)[]> = { enrich: [], bulk: [] };
    for (const batch of batches) {
      const place = this.backlog.placeFor(batch.site, this.config.maxQueueDepth);
      if (place) {
        this.backlog.add(batch.site, batch.items.length, place.lane);
        lanes[place.lane].push({ ...batch, ...place });
      } else refuse(batch.deliveries, 'The queue is too deep to take more.');
    }
    for (const lane of LANES) {
      if (lanes[lane].length === 0) continue;
      await withTimeout(addBatches(this.queues, lane, lanes[lane]), COMMIT_TIMEOUT_MS);
      for (const { resolve } of lanes[lane].flatMap(({ deliveries }) => deliveries)) resolve();
    }
  }

  /** The count only grows between readings, so it is read again before it counts against a site. */
  private isBacklogStale(batches: Batch[]): boolean {
    const age = performance.now() - this.backlogReadAt;
    if (age > BACKLOG_FRESH_MS) return true;
    return (
      age >= this.backlog.total * BACKLOG_MS_A_JOB &&
      batches.some(({ site }) => this.backlog.placeFor(site, this.config.maxQueueDepth)?.lane !== 'enrich')
    );
  }
}
