import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { Pipeline } from '../../shared/api/projects';
import { AuditLog } from '../audit/audit-log';
import { Database } from '../database/database';
import { Problem } from '../http/problem';
import { Refusals } from '../ingest/refusals';
import { siteJobs } from '../queue/enrich-jobs';
import { Queues } from '../queue/queues';
import { requestRebuild } from '../rollup/rebuild';
import { rebuildProgress, REBUILDS_LEFT } from '../rollup/rebuild-progress';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import type { Site } from '../sites/site';

type Instants = 'last_event_at' | 'reports_changed_at';
type Stored = Omit<Pipeline, Instants> & Record<Instants, Date | null>;

@Injectable()
export class PipelineService {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly rollups: RollupScheduler,
    private readonly refusals: Refusals,
    private readonly audit: AuditLog,
  ) {}

  /** Work moves from the queue to Postgres, and is in both for a moment. Reading in that order misses none. */
  async status(site: Site): Promise<Pipeline> {
    const queued = await siteJobs(this.queues, site.publicId).catch(() => {
      throw Problem.unavailable('The queue is not available. Try again shortly.');
    });
    const count = (table: string): string => `(SELECT count(*) FROM ${table} WHERE project_id = $1)`;
    const [row] = await this.database.query<Stored>(
      `SELECT ${count('stale_marks')} + ${count('stale_quarters')} + ${REBUILDS_LEFT}
           + (SELECT count(*) FROM archive_imports WHERE project_id = $1 AND status IN ('checking', 'importing'))
           + (SELECT count(*) FROM removals JOIN projects ON public_id = removals.site WHERE projects.id = $1) AS pending,
         ${REBUILDS_LEFT} > 0 AS rebuilding,
         (SELECT last_event_at FROM log_heads WHERE project_id = $1),
         (SELECT changed_at FROM rollup_heads WHERE project_id = $1) AS reports_changed_at,
         (SELECT coalesce(json_object_agg(reason, total), '{}') FROM (
           SELECT reason, sum(count) AS total FROM dropped_events WHERE project_id = $1 GROUP BY reason
         ) reasons) AS dropped,
         ${count('failed_items')} AS failed`,
      [site.id],
    );
    if (row!.pending > 0) this.rollups.hurry(site.publicId);
    return {
      ...row!,
      rebuild_progress: row!.rebuilding ? await rebuildProgress(this.database, site.id) : null,
      last_refused_host: await this.refusals.lastHost(site),
      pending: queued.length + row!.pending,
      last_event_at: row!.last_event_at?.toISOString() ?? null,
      reports_changed_at: row!.reports_changed_at?.toISOString() ?? null,
    };
  }

  async rebuild(site: Site, user: User): Promise<void> {
    await requestRebuild(this.database, site.id, 'all');
    await this.audit.record(site, user, 'site.rebuilt', 'Started a rebuild of the figures');
    this.rollups.requestSoon(site.publicId);
  }
}
