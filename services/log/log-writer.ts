/** Appends batches to the log, in one transaction, leaving out what it has seen before. */
import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../database/database';
import { mendEntries } from '../mend/mend-entries';
import type { Site } from '../sites/site';
import { checkFence, isSameFence, type Fence } from './fence';
import { isKept, type LogEntry, type SiteEntries } from './log-entry';
import { LogFeed, type LogListener } from './log-feed';
import { lockHeads, type LogHead } from './log-heads';
import { Partitions } from './partitions';
import { storeEntries } from './store-entries';
import { withoutRepeats } from './without-repeats';

export interface LogWrite extends SiteEntries {
  /** The one by which the entries were screened. */
  fence: Fence;
}

@Injectable()
export class LogWriter {
  constructor(
    private readonly database: Database,
    private readonly partitions: Partitions,
    private readonly feed: LogFeed,
  ) {}

  /** Throws `FenceMoved`, and writes nothing, unless `fence` is still the site's. `instead` replaces the feed. */
  async append(site: Site, entries: LogEntry[], fence: Fence, instead?: LogListener): Promise<void> {
    await this.ensurePartitions(entries);
    await this.database.transaction(async (tx) => {
      const heads = await lockHeads(tx, [site.id], 'wait');
      checkFence(fence, heads.get(site.id));
      const added = await write(tx, [{ site, entries }], heads);
      await (instead ? instead(tx, site, added[0]!.entries) : this.feed.tell(tx, added));
    });
  }

  /**
   * Writes to many sites, each listed once, with as few statements as one takes. It waits for no site: those that
   * are locked, or whose fence has moved, are left out. Returns the ids of those that it wrote to.
   */
  async appendMany(writes: LogWrite[]): Promise<Set<number>> {
    await this.ensurePartitions(writes.flatMap(({ entries }) => entries));
    return this.database.transaction(async (tx) => {
      const heads = await lockHeads(
        tx,
        writes.map(({ site }) => site.id),
        'skip',
      );
      const open = writes.filter(({ site, fence }) => isSameFence(fence, heads.get(site.id)));
      if (open.length > 0) await this.feed.tell(tx, await write(tx, open, heads));
      return new Set(open.map(({ site }) => site.id));
    });
  }

  private ensurePartitions(entries: LogEntry[]): Promise<void> {
    return this.partitions.ensure(entries.filter(isKept).map(({ event }) => event.at));
  }
}

/** Returns the entries that were new, as they were stored. */
async function write(
  tx: Transaction,
  sent: SiteEntries[],
  heads: Map<number, LogHead>,
): Promise<SiteEntries[]> {
  const added = (await withoutRepeats(tx, sent)).map(({ site, entries }) => ({
    site,
    entries: mendEntries(entries, heads.get(site.id)!.mendRules),
  }));
  await storeEntries(tx, added, heads);
  return added;
}
