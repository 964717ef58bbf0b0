/** Wakes the sites that have something due. What is due is recorded in Postgres, so a lost job only delays it. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { ALERT_LIMITS } from '../../shared/alerts';
import { Database } from '../database/database';
import { Roles } from '../processes/roles';
import { Queues } from '../queue/queues';
import { SitesRepository } from '../sites/sites.repository';
import { SUSPENSION } from '../sites/suspension';
import { Repeater } from '../time/repeater';
import { DAY, HOUR } from '../time/span';
import { Clock } from './clock';
import { Evaluator } from './evaluator';
import { Sales } from './sales';
import { BEAT_MS, Uptime } from './uptime';

const SWEEP_MS = 2000;

@Injectable()
export class AlertsWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly heart = new Repeater('uptime', BEAT_MS, () => this.uptime.beat());
  private readonly chores = [
    new Repeater('alerts', SWEEP_MS, () => this.sweep()),
    new Repeater('alerts', 6 * HOUR, () => this.prune()),
  ];

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly evaluator: Evaluator,
    private readonly sales: Sales,
    private readonly uptime: Uptime,
    private readonly clock: Clock,
    private readonly roles: Roles,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.queues.work('alerts', 2, async ({ site: publicId }) => {
      const site = await this.sites.find(publicId);
      if (!site) return;
      await this.sales.tell(site);
      await this.evaluator.evaluate(site);
    });
    this.roles.startInWorker(...this.chores);
    if (this.roles.takesEvents) this.heart.start();
  }

  onModuleDestroy(): void {
    for (const chore of [this.heart, ...this.chores]) chore.stop();
  }

  async sweep(): Promise<void> {
    const sites = await this.database.query<{ site: string }>(
      `SELECT public_id AS site FROM projects WHERE ${SUSPENSION} IS NULL AND id IN (
         SELECT project_id FROM alert_rules WHERE due_at <= from_ms($1)
         UNION SELECT project_id FROM alert_sales WHERE amount IS NOT NULL
       )`,
      [this.clock.now()],
    );
    for (const { site } of sites)
      await this.queues.alerts.add('site', { site }, { deduplication: { id: site } });
  }

  private async prune(): Promise<void> {
    await this.database.query(
      `WITH events AS (DELETE FROM alert_events WHERE at < from_ms($1)),
         sales AS (DELETE FROM alert_sales WHERE amount IS NULL AND met_at < now() - interval '7 days'),
         barriers AS (DELETE FROM alert_barriers WHERE settled_at < from_ms($1) AND pursuit IS NULL)
       DELETE FROM outages WHERE ends_at < from_ms($1)`,
      [this.clock.now() - ALERT_LIMITS.historyDays * DAY],
    );
  }
}
