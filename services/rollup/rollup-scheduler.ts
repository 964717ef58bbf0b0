/**
 * Asks for rollup jobs. The work itself is recorded in Postgres, so a lost job only delays it until the next sweep.
 *
 * A pass costs about as much for one event as for hundreds. So when very many sites are active they take turns, and
 * a site whose figures someone is reading goes ahead of them all.
 */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { Queues } from '../queue/queues';
import { SITES_WITH_WORK } from './work-due';

const SWEEP_MS = 3000;
// Lets a burst of batches share one job.
const TURN_MS = 100;
const SITES_A_TURN = 2;

@Injectable()
export class RollupScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  /** With how often each was asked for. That grows with its traffic, and with each sweep that it waits. */
  private readonly waiting = new Map<string, number>();
  private readonly hurried = new LRUCache<string, true>({ max: 10_000, ttl: TURN_MS });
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

  /** A site has at most one such job waiting and one running. A request during a run asks for one more. */
  async request(site: string): Promise<void> {
    await this.queues.rollup.add(
      'site',
      { site },
      { priority: 1, deduplication: { id: site, keepLastIfActive: true } },
    );
  }

  /** Does not wait, and cannot fail. */
  requestSoon(site: string): void {
    this.waiting.set(site, (this.waiting.get(site) ?? 0) + 1);
    this.timer ??= setTimeout(() => this.takeTurn(), TURN_MS).unref();
  }

  /** For a site that has work, and a reader. Does not wait, and cannot fail. */
  hurry(site: string): void {
    if (this.hurried.has(site)) return;
    this.hurried.set(site, true);
    // BullMQ serves jobs without a priority first.
    this.queues.rollup.add('site', { site }, { deduplication: { id: `${site}-read` } }).catch(() => {});
  }

  private takeTurn(): void {
    for (const [site] of [...this.waiting].sort((a, b) => b[1] - a[1]).slice(0, SITES_A_TURN)) {
      this.waiting.delete(site);
      this.request(site).catch(() => {});
    }
    this.timer = this.waiting.size > 0 ? setTimeout(() => this.takeTurn(), TURN_MS).unref() : undefined;
  }

  private async sweep(): Promise<void> {
    const sites = await this.database.query<{ public_id: string }>(
      `SELECT public_id FROM projects WHERE id IN (${SITES_WITH_WORK})`,
      [Date.now()],
    );
    for (const { public_id } of sites) this.requestSoon(public_id);
  }
}
