import { Injectable } from '@nestjs/common';
import type { Transaction } from '../database/database';
import type { Site } from '../sites/site';
import type { LogEntry, SiteEntries } from './log-entry';

export type LogListener = (tx: Transaction, site: Site, entries: LogEntry[]) => Promise<void>;
type WriteListener = (tx: Transaction, batches: SiteEntries[]) => Promise<void>;

/**
 * Tells other features of what enters the log. A listener sees each entry once, inside the transaction that writes
 * it, so what it writes commits with the entry. It is on the path of every event, and must be quick.
 *
 * Add listeners from `onModuleInit`, which comes before any worker starts.
 */
@Injectable()
export class LogFeed {
  private readonly listeners: WriteListener[] = [];

  /** For a listener that seldom has anything to ask of Postgres. */
  listen(listener: LogListener): void {
    this.listenToWrites(async (tx, batches) => {
      for (const { site, entries } of batches) await listener(tx, site, entries);
    });
  }

  /** One write may hold hundreds of sites, so a listener that always has a query makes it once for all. */
  listenToWrites(listener: WriteListener): void {
    this.listeners.push(listener);
  }

  async tell(tx: Transaction, all: SiteEntries[]): Promise<void> {
    const batches = all.filter(({ entries }) => entries.length > 0);
    if (batches.length === 0) return;
    for (const listener of this.listeners) await listener(tx, batches);
  }
}
