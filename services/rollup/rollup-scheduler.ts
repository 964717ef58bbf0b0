/**
 * Asks for rollup jobs. The work itself is recorded in Postgres, so a lost job only delays it until the next sweep.
 *
 * A pass costs about as much for one event as for hundreds. So when very many sites are active they take turns, and
 * a site whose figures someone is reading skips the turns.
 */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { Queues } from '../queue/queues';
import type { NextPass } from './rollup-pass';
import { SITES_WITH_WORK } from './work-due';

const SWEEP_MS = 3000;
// Lets a burst of batches share one job.
const TURN_MS = 100;
/** With more jobs waiting, a turn is passed over. The queue stays short, so a hurried job is soon reached. */
const JOBS_AHEAD = 2;
/** Readers can keep the queue that long for ever. */
const MOST_PASSED_OVER = 10;
const LONGEST_REST_MS = 1000;

@Injectable()
export class RollupScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  /** Longest waiting first, with how often each was asked for. */
  private readonly waiting = new Map<string, number>();
  private readonly hurried = new LRUCache<string, true>({ max: 10_000, ttl: TURN_MS });
  private readonly running = new Set<string>();
  private readonly resting = new LRUCache<string, true>({ max: 10_000, ttl: LONGEST_REST_MS });
  private passedOver = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('rollup', SWEEP_MS, () => this.sweep());
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  /** Runs a site's pass, and asks for its next. */
  async run(site: string, pass: () => Promise<NextPass>): Promise<void> {
    // A second pass would only wait for the lock, in a slot that another site could use.
    if (this.running.has(site)) return this.requestSoon(site);
    this.running.add(site);
    const start = performance.now();
    let next: NextPass = null;
    try {
      next = await pass();
    } finally {
      this.running.delete(site);
      // A busy site's passes would otherwise follow each other, and take whatever time ingest leaves.
      const ttl = Math.min(Math.floor(performance.now() - start) + 1, LONGEST_REST_MS);
      if (next === 'now') this.resting.delete(site);
      else this.resting.set(site, true, { ttl });
    }
    const isAlone = this.waiting.size === Number(this.waiting.has(site));
    if (next === 'now' && isAlone) await this.request(site);
    else if (next) this.requestSoon(site);
  }

  /** Does not wait, and cannot fail. */
  requestSoon(site: string): void {
    this.waiting.set(site, (this.waiting.get(site) ?? 0) + 1);
    this.timer ??= setTimeout(() => void this.takeTurn(), TURN_MS).unref();
  }

  /** For a site that has work, and a reader. Does not wait, and cannot fail. */
  hurry(site: string): void {
    if (this.hurried.has(site)) return;
    this.hurried.set(site, true);
    this.queues.rollup.add('site', { site }, { deduplication: { id: `${site}-read` } }).catch(() => {});
  }

  /** A site has at most one such job waiting and one running. A request during a run asks for one more. */
  private async request(site: string): Promise<void> {
    await this.queues.rollup.add('site', { site }, { deduplication: { id: site, keepLastIfActive: true } });
  }

  /** Wakes the site that has waited longest, and the busiest. */
  private async takeTurn(): Promise<void> {
    // In an outage the sites are dropped, and a sweep finds them again.
    const ahead = await this.queues.rollup.getWaitingCount().catch(() => this.waiting.clear());
    const sites = [...this.waiting].filter(([site]) => !this.running.has(site) && !this.resting.has(site));
    if (
      ahead !== undefined &&
      sites.length > 0 &&
      (ahead <= JOBS_AHEAD || ++this.passedOver > MOST_PASSED_OVER)
    ) {
      this.passedOver = 0;
      const busiest = sites.reduce((most, site) => (site[1] > most[1] ? site : most), sites.at(-1)!);
      for (const [site] of new Set([sites[0]!, busiest])) {
        this.waiting.delete(site);
        this.request(site).catch(() => {});
      }
    }
    const goesOn = this.waiting.size > 0 && !this.queues.stopping.aborted;
    this.timer = goesOn ? setTimeout(() => void this.takeTurn(), TURN_MS).unref() : undefined;
  }

  private async sweep(): Promise<void> {
    const sites = await this.database.query<{ public_id: string }>(
      `SELECT public_id FROM projects WHERE id IN (${SITES_WITH_WORK})`,
      [Date.now()],
    );
    for (const { public_id } of sites) this.requestSoon(public_id);
  }
}
