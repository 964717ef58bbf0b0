import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { Exclusion, NewExclusion } from '../../shared/api/exclusions';
import { EXCLUSIONS_PER_SITE } from '../../shared/site-options';
import { AuditLog } from '../audit/audit-log';
import { Database, type Sql, type Transaction } from '../database/database';
import { Problem } from '../http/problem';
import { LogFeed } from '../log/log-feed';
import type { LogEntry } from '../log/log-entry';
import type { Site } from '../sites/site';
import { SiteCache } from '../sites/site-cache';
import { SitesRepository } from '../sites/sites.repository';
import { readValue } from './values';

type Row = Omit<Exclusion, 'created_at' | 'last_dropped_at'> & {
  created_at: Date;
  last_dropped_at: Date | null;
};

function pick(exclusions: Exclusion[], id: string): Exclusion {
  const exclusion = exclusions.find((each) => each.id === id.toLowerCase());
  if (!exclusion) throw new Problem(404, 'This site has no such exclusion.');
  return exclusion;
}

/** An address is somebody's, and the audit log outlives the rule. */
const nameOf = ({ exclusion_type: type, value }: Exclusion): string =>
  type === 'ip_address' ? 'an exclusion by IP address' : `the exclusion "${value}"`;

/** The feed tells of each event once, so these counts can be added up. */
async function countDrops(tx: Transaction, site: Site, entries: LogEntry[]): Promise<void> {
  const ids = entries.flatMap(({ event }) => event?.exclusion_id ?? []);
  if (ids.length === 0) return;
  await tx.query(
    `INSERT INTO exclusion_drops AS old
     SELECT $1, id, count(*), now() FROM unnest($2::uuid[]) id JOIN exclusions USING (id) GROUP BY id
     ON CONFLICT (project_id, exclusion_id) DO UPDATE SET count = old.count + excluded.count, last_at = now()`,
    [site.id, ids],
  );
}

@Injectable()
export class ExclusionsService implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly cache: SiteCache,
    private readonly audit: AuditLog,
    private readonly feed: LogFeed,
  ) {}

  onModuleInit(): void {
    this.feed.listen(countDrops);
  }

  async list(site: Site, sql: Sql = this.database): Promise<Exclusion[]> {
    const rows = await sql.query<Row>(
      `SELECT id, exclusion_type, value, is_active, coalesce(count, 0) AS dropped, last_at AS last_dropped_at, created_at
       FROM exclusions LEFT JOIN exclusion_drops drops ON drops.project_id = $1 AND exclusion_id = id
       WHERE exclusions.project_id = $1 ORDER BY created_at DESC`,
      [site.id],
    );
    return rows.map((row) => ({
      ...row,
      created_at: row.created_at.toISOString(),
      last_dropped_at: row.last_dropped_at?.toISOString() ?? null,
    }));
  }

  create(
    site: Site,
    user: User,
    { exclusion_type: type, value: typed, is_active }: NewExclusion,
  ): Promise<Exclusion> {
    const value = readValue(type, typed, site);
    return this.write(site, async (tx, known) => {
      if (known.some((each) => each.exclusion_type === type && each.value === value))
        throw Problem.field('value', `is already in the list, as ${value}`, 409);
      if (known.length >= EXCLUSIONS_PER_SITE)
        throw new Problem(409, `A site may have ${EXCLUSIONS_PER_SITE} exclusions. Delete one first.`);
      const [made] = await tx.query<{ id: string }>(
        'INSERT INTO exclusions (project_id, exclusion_type, value, is_active) VALUES ($1, $2, $3, $4) RETURNING id',
        [site.id, type, value, is_active],
      );
      const exclusion = pick(await this.list(site, tx), made!.id);
      await this.audit.record(site, user, 'exclusion.created', `Added ${nameOf(exclusion)}`, tx);
      return exclusion;
    });
  }

  turn(site: Site, user: User, id: string, isActive: boolean): Promise<Exclusion> {
    return this.write(site, async (tx, known) => {
      const exclusion = pick(known, id);
      if (exclusion.is_active === isActive) return exclusion;
      await tx.query('UPDATE exclusions SET is_active = $2 WHERE id = $1', [id, isActive]);
      await this.audit.record(
        site,
        user,
        'exclusion.changed',
        `Turned ${isActive ? 'on' : 'off'} ${nameOf(exclusion)}`,
        tx,
      );
      return { ...exclusion, is_active: isActive };
    });
  }

  delete(site: Site, user: User, id: string): Promise<void> {
    return this.write(site, async (tx, known) => {
      const exclusion = pick(known, id);
      await tx.query(
        `WITH counts AS (DELETE FROM exclusion_drops WHERE project_id = $1 AND exclusion_id = $2)
         DELETE FROM exclusions WHERE id = $2`,
        [site.id, id],
      );
      await this.audit.record(site, user, 'exclusion.deleted', `Deleted ${nameOf(exclusion)}`, tx);
    });
  }

  /** One writer at a time, so that the limit holds. */
  private async write<Result>(
    site: Site,
    work: (tx: Transaction, known: Exclusion[]) => Promise<Result>,
  ): Promise<Result> {
    const result = await this.database.transaction(async (tx) => {
      await this.sites.lock(site, tx);
      return work(tx, await this.list(site, tx));
    });
    this.cache.forget(site);
    return result;
  }
}
