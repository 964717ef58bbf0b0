/** Asks for rollup jobs. The work itself is recorded in Postgres, so a lost job only delays it until the next sweep. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database';
import { Roles } from '../processes/roles';
import { Queues } from '../queue/queues';
import { Repeater } from '../time/repeater';

const SWEEP_MS = 3000;
// Lets a burst of batches share one job.
const GATHER_MS = 100;

@Injectable()
export class RollupScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly sweeper = new Repeater('rollup', SWEEP_MS, () => this.sweep());
  private readonly gathering = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly roles: Roles,
  ) {}

  onApplicationBootstrap(): void {
    this.roles.startInWorker(this.sweeper);
  }

  onModuleDestroy(): void {
    this.sweeper.stop();
    for (const timer of this.gathering.values()) clearTimeout(timer);
  }

  /** A site has at most one job waiting and one running. A request during a run asks for one more. */
  async request(site: string): Promise<void> {
    await this.queues.rollup.add('site', { site }, { deduplication: { id: site, keepLastIfActive: true } });
  }

  /** Does not wait, and cannot fail. */
  requestSoon(site: string): void {
    if (this.gathering.has(site)) return;
    const timer = setTimeout(() => {
      this.gathering.delete(site);
      this.request(site).catch(() => {});
    }, GATHER_MS);
    this.gathering.set(site, timer.unref());
  }

  private async sweep(): Promise<void> {
    const sites = await this.database.query<{ public_id: string }>(
      `SELECT public_id FROM projects WHERE id IN (
         SELECT project_id FROM stale_marks
         UNION SELECT project_id FROM stale_quarters
         UNION SELECT project_id FROM rebuilds
         UNION SELECT project_id FROM zone_changes
         UNION SELECT project_id FROM replays WHERE finished_at IS NULL AND due_at <= now()
         UNION SELECT project_id FROM rollup_totals WHERE seal_at <= from_ms($1)
       )`,
      [Date.now()],
    );
    for (const { public_id } of sites) await this.request(public_id);
  }
}
