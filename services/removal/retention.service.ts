import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { Retention, RetentionPreview } from '../../shared/api/removal';
import { AuditLog } from '../audit/audit-log';
import { Database } from '../database/database';
import { RETENTION_DAYS } from '../log/fence';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { cutoffOf } from './cutoff';

const firstDayKept = ({ timezone }: Site, days: number): string =>
  new Calendar(timezone).dateOf(cutoffOf(timezone, days));

const IS_TRIMMING = `EXISTS (SELECT FROM removals WHERE kind = 'trim' AND site = public_id)`;

@Injectable()
export class RetentionService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
  ) {}

  async of(site: Site): Promise<Retention> {
    const [row] = await this.database.query<Omit<Retention, 'keeps_from'> & { kept: number | null }>(
      `SELECT retention_days AS days, plan_retention_days AS plan_days, ${RETENTION_DAYS} AS kept,
         ${IS_TRIMMING} AS is_deleting
       FROM projects WHERE public_id = $1`,
      [site.publicId],
    );
    const { days = null, plan_days = null, kept = null, is_deleting = false } = row ?? {};
    const keeps_from = kept === null ? null : firstDayKept(site, kept);
    return { days, ...(plan_days !== null && { plan_days }), keeps_from, is_deleting };
  }

  async preview(site: Site, days: number): Promise<RetentionPreview> {
    const [counts] = await this.database.query<Omit<RetentionPreview, 'keeps_from'>>(
      `SELECT (SELECT count(*) FROM events WHERE project_id = $1 AND type = 'event' AND at < from_ms($2)) AS events,
         (SELECT count(*) FROM credits WHERE project_id = $1 AND at < from_ms($2)) AS payments`,
      [site.id, cutoffOf(site.timezone, days)],
    );
    return { keeps_from: firstDayKept(site, days), ...counts! };
  }

  async set(site: Site, user: User, days: number | null): Promise<Retention> {
    await this.database.transaction(async (tx) => {
      const changed = await tx.query(
        'UPDATE projects SET retention_days = $2 WHERE id = $1 AND retention_days IS DISTINCT FROM $2 RETURNING 1',
        [site.id, days],
      );
      if (changed.length === 0) return;
      if (days !== null)
        await tx.query(`INSERT INTO removals (kind, site) VALUES ('trim', $1)`, [site.publicId]);
      const period = days === null ? 'for ever' : `for ${days} day${days === 1 ? '' : 's'}`;
      await this.audit.record(site, user, 'retention.changed', `Chose to keep data ${period}`, tx);
    });
    return this.of(site);
  }

  /** For each site whose period has moved on by a day. */
  async requestDueTrims(): Promise<void> {
    const sites = await this.database.query<{
      site: string;
      timezone: string;
      days: number;
      trimmed: number | null;
    }>(
      `SELECT public_id AS site, timezone, ${RETENTION_DAYS} AS days, to_ms(trimmed_before) AS trimmed
       FROM projects WHERE ${RETENTION_DAYS} IS NOT NULL AND NOT ${IS_TRIMMING}`,
    );
    const due = sites.filter(({ timezone, days, trimmed }) => cutoffOf(timezone, days) !== trimmed);
    if (due.length === 0) return;
    await this.database.query(`INSERT INTO removals (kind, site) SELECT 'trim', unnest($1::uuid[])`, [
      due.map(({ site }) => site),
    ]);
  }
}
