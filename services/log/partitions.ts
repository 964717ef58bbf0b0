import { Injectable } from '@nestjs/common';
import { timestamp } from '../database/copy-format';
import { Database } from '../database/database';
import { lock } from '../database/locks';

/** Makes the log's monthly partitions as events call for them. */
@Injectable()
export class Partitions {
  /** Months, as year × 12 + month. */
  private readonly known = new Set<number>();

  constructor(private readonly database: Database) {}

  async ensure(instants: number[]): Promise<void> {
    for (const at of instants) {
      const date = new Date(at);
      const month = date.getUTCFullYear() * 12 + date.getUTCMonth();
      if (this.known.has(month)) continue;
      await this.create(month);
      this.known.add(month);
    }
  }

  private create(month: number): Promise<void> {
    const startOf = (months: number): string => timestamp(Date.UTC(Math.floor(months / 12), months % 12));
    const name = `events_${startOf(month).slice(0, 7).replace('-', '_')}`;
    return this.database.transaction(async (tx) => {
      await lock(tx, 'partitions');
      if ((await tx.query('SELECT WHERE to_regclass($1) IS NOT NULL', [name])).length > 0) return;
      // Attaching, unlike CREATE TABLE … PARTITION OF, does not wait for the log's readers.
      await tx.query(`
        CREATE TABLE ${name} (LIKE events INCLUDING DEFAULTS INCLUDING CONSTRAINTS);
        ALTER TABLE events ATTACH PARTITION ${name} FOR VALUES FROM ('${startOf(month)}') TO ('${startOf(month + 1)}')
      `);
    });
  }
}
