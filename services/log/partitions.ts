import { Injectable } from '@nestjs/common';
import { DatabaseError } from 'pg';
import { timestamp } from '../database/copy-format';
import { Database, hasTable, type Sql } from '../database/database';
import { lock } from '../database/locks';
import { quarterOf } from '../time/span';

/** A wait for a lock, or a statement, ran out of time. */
const GAVE_WAY = ['55P03', '57014'];

/** Months are counted as year × 12 + month. */
function monthOf(at: number): number {
  const date = new Date(at);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}
const startOf = (month: number): string => timestamp(Date.UTC(Math.floor(month / 12), month % 12));
const nameOf = (month: number): string => `events_${startOf(month).slice(0, 7).replace('-', '_')}`;

const isEmpty = async (sql: Sql, name: string): Promise<boolean> =>
  (await hasTable(sql, name)) && (await sql.query(`SELECT FROM ${name} LIMIT 1`)).length === 0;

/** Makes the log's monthly partitions as events call for them, and drops those that removals have emptied. */
@Injectable()
export class Partitions {
  private readonly known = new Set<number>();

  constructor(private readonly database: Database) {}

  async ensure(instants: number[]): Promise<void> {
    const now = monthOf(Date.now());
    // Another process may have dropped a past month, so that is looked up each time.
    const months = [...new Set([...new Set(instants.map(quarterOf))].map(monthOf))].filter(
      (month) => month < now || !this.known.has(month),
    );
    if (months.length === 0) return;
    const present = await this.names();
    for (const month of months) {
      if (!present.includes(nameOf(month))) await this.create(month);
      this.known.add(month);
    }
  }

  /** Spares last month too, since clocks differ. A partition in use is left for the next call. */
  async dropEmpty(): Promise<void> {
    const spared = nameOf(monthOf(Date.now()) - 1);
    for (const name of (await this.names()).filter((each) => each < spared)) {
      if (!(await isEmpty(this.database, name))) continue;
      try {
        await this.drop(name);
      } catch (error) {
        if (error instanceof DatabaseError && GAVE_WAY.includes(error.code ?? '')) return;
        throw error;
      }
    }
  }

  private async names(): Promise<string[]> {
    const rows = await this.database.query<{ name: string }>(
      `SELECT relname AS name FROM pg_inherits JOIN pg_class ON oid = inhrelid
       WHERE inhparent = 'events'::regclass AND relname ~ '^events_[0-9]{4}_[0-9]{2}$'`,
    );
    return rows.map(({ name }) => name);
  }

  private create(month: number): Promise<void> {
    const name = nameOf(month);
    return this.database.transaction(async (tx) => {
      await lock(tx, 'partitions');
      if (await hasTable(tx, name)) return;
      // Attaching, unlike CREATE TABLE … PARTITION OF, does not wait for the log's readers.
      await tx.query(`
        CREATE TABLE ${name} (LIKE events INCLUDING DEFAULTS INCLUDING CONSTRAINTS);
        ALTER TABLE events ATTACH PARTITION ${name} FOR VALUES FROM ('${startOf(month)}') TO ('${startOf(month + 1)}')
      `);
    });
  }

  private drop(name: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await lock(tx, 'partitions');
      // Dropping shuts out every reader and writer of the log, so it neither waits nor stays long.
      await tx.query(`SET LOCAL lock_timeout = '200ms'; SET LOCAL statement_timeout = '1s'`);
      await tx.query('LOCK TABLE ONLY events IN ACCESS EXCLUSIVE MODE');
      if (await isEmpty(tx, name)) await tx.query(`DROP TABLE ${name}`);
    });
  }
}
