/** Counts what reaches the log, by site and minute, in the transaction that writes it. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Overview } from '../../shared/api/console';
import { columnsOf } from '../database/columns-of';
import { Database, type Transaction } from '../database/database';
import { LogFeed } from '../log/log-feed';
import type { SiteEntries } from '../log/log-entry';
import { Chores } from '../processes/chores';
import { HOUR } from '../time/span';

export const LAST_DAY = `minute > now() - interval '24 hours'`;
const SUMS = `coalesce(sum(events), 0) AS events, coalesce(sum(payments), 0) AS payments,
  coalesce(sum(dropped), 0) AS dropped`;

@Injectable()
export class Intake implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly feed: LogFeed,
    private readonly chores: Chores,
  ) {}

  onModuleInit(): void {
    this.feed.listenToWrites((tx, batches) => this.count(tx, batches));
    this.chores.repeatInWorker('intake', HOUR, () => this.prune());
  }

  async read(): Promise<Overview['intake']> {
    type Counts = Overview['intake']['last_day'];
    const minutes = await this.database.query<Counts & { at: Date }>(
      `SELECT at, ${SUMS}
       FROM generate_series(date_trunc('minute', now()) - interval '59 minutes', now(), '1 minute') at
       LEFT JOIN intake_minutes ON minute = at AND minute > now() - interval '1 hour' GROUP BY at ORDER BY at`,
    );
    const [day] = await this.database.query<Counts>(`SELECT ${SUMS} FROM intake_minutes WHERE ${LAST_DAY}`);
    return { minutes: minutes.map((row) => ({ ...row, at: row.at.toISOString() })), last_day: day! };
  }

  /** Rows that a purge holds are its to delete. */
  async prune(): Promise<void> {
    await this.database.query(
      `DELETE FROM intake_minutes WHERE (project_id, minute) IN (
         SELECT project_id, minute FROM intake_minutes WHERE NOT ${LAST_DAY} FOR UPDATE SKIP LOCKED)`,
    );
  }

  private async count(tx: Transaction, batches: SiteEntries[]): Promise<void> {
    const counts = batches.map(({ site, entries }) => {
      const dropped = entries.filter((entry) => entry.dropped).length;
      const events = entries.filter((entry) => entry.event && !entry.dropped).length;
      return { id: site.id, events, payments: entries.length - events - dropped, dropped };
    });
    await tx.query(
      `INSERT INTO intake_minutes AS old
       SELECT unnest($1::int[]), date_trunc('minute', now()), unnest($2::int[]), unnest($3::int[]), unnest($4::int[])
       ON CONFLICT (project_id, minute) DO UPDATE SET events = old.events + excluded.events,
         payments = old.payments + excluded.payments, dropped = old.dropped + excluded.dropped`,
      columnsOf(counts, 'id', 'events', 'payments', 'dropped'),
    );
  }
}
