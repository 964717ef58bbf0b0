/** Wakes the sites that have something due. What is due is recorded in Postgres, so a lost job only delays it. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { ALERT_LIMITS } from '../../shared/alerts';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { Roles } from '../processes/roles';
import { Queues } from '../queue/queues';
import { SitesRepository } from '../sites/sites.repository';
import { SUSPENSION } from '../sites/suspension';
import { DAY, HOUR } from '../time/span';
import { Clock } from './clock';
import { Evaluator } from './evaluator';
import { Sales } from './sales';
import { BEAT_MS, Uptime } from './uptime';

const SWEEP_MS = 2000;

@Injectable()
export class AlertsWorker implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly evaluator: Evaluator,
    private readonly sales: Sales,
    private readonly uptime: Uptime,
    private readonly clock: Clock,
    private readonly roles: Roles,
    private readonly chores: Chores,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.queues.work('alerts', 2, async ({ site: publicId }) => {
      const site = await this.sites.find(publicId);
      if (!site) return;
      await this.sales.tell(site);
      await this.evaluator.evaluate(site);
    });
    this.chores.repeatInWorker('alerts', SWEEP_MS, () => this.sweep());
    this.chores.repeatInWorker('alerts', 6 * HOUR, () => this.prune());
    if (this.roles.takesEvents) this.chores.repeat('uptime', BEAT_MS, () => this.uptime.beat());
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
