/** Counts each account's events by month, in the transaction that logs them, so each counts once. */
import { domainToUnicode } from 'node:url';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Usage } from '../../shared/api/billing';
import { columnsOf } from '../database/columns-of';
import { Database, type Sql } from '../database/database';
import { LogFeed } from '../log/log-feed';
import type { LogEntry, SiteEntries } from '../log/log-entry';
import { ownedSites } from './plan-limits';

/** Page views and custom events that were kept. Imported history and generated test data have an `import_id`. */
const isMetered = ({ event, enrichment }: LogEntry): boolean =>
  enrichment !== undefined && event?.type === 'event' && !event.import_id;

@Injectable()
export class Meter implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly feed: LogFeed,
  ) {}

  onModuleInit(): void {
    this.feed.listenToWrites((tx, batches) => this.count(tx, batches));
  }

  /** The first day of this month in UTC. An event counts when it is logged, whatever time it states. */
  month(): string {
    return `${new Date().toISOString().slice(0, 7)}-01`;
  }

  /** `readerId` sees the names of only the sites that they are a member of. */
  async usageOf(userId: string, readerId: string): Promise<Usage> {
    const month = this.month();
    return this.database.snapshot(async (tx) => {
      const months = await tx.query<Usage['months'][number]>(
        `SELECT first::date::text AS month,
           (SELECT coalesce(sum(events), 0) FROM account_usage WHERE user_id = $1 AND month = first::date) AS events
         FROM generate_series($2::date - interval '11 months', $2::date, '1 month') first ORDER BY first`,
        [userId, month],
      );
      const bySite = await tx.query<Usage['by_site'][number]>(
        `SELECT domain AS name, sum(events) AS events FROM account_usage
         LEFT JOIN (projects JOIN memberships ON project_id = projects.id AND memberships.user_id = $3)
           ON public_id = site
         WHERE account_usage.user_id = $1 AND month = $2
         GROUP BY public_id, domain ORDER BY domain IS NULL, 2 DESC, domain`,
        [userId, month, readerId],
      );
      return {
        month,
        events: months.at(-1)!.events,
        sites: await ownedSites(tx, userId),
        by_site: bySite.map(({ name, events }) => ({ name: name && domainToUnicode(name), events })),
        months,
      };
    });
  }

  /** A row for each site, so that two sites of one owner never wait for each other. */
  private async count(tx: Sql, batches: SiteEntries[]): Promise<void> {
    const counts = batches
      .map(({ site, entries }) => ({ ...site, events: entries.filter(isMetered).length }))
      .filter(({ isDemo, events }) => !isDemo && events > 0);
    if (counts.length === 0) return;
    await tx.query(
      `INSERT INTO account_usage AS old (user_id, month, site, events)
       SELECT user_id, $1, site, events FROM unnest($2::int[], $3::uuid[], $4::int[]) counted (id, site, events),
         LATERAL (SELECT user_id FROM memberships WHERE project_id = counted.id AND role = 'owner' OFFSET 0) owner
       ON CONFLICT (user_id, month, site) DO UPDATE SET events = old.events + excluded.events`,
      [this.month(), ...columnsOf(counts, 'id', 'publicId', 'events')],
    );
  }
}
