/** Writes one site's items to the log. It waits for that site's lock, and sets aside what cannot be stored. */
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { isBadData } from '../database/failures';
import { FailedItems } from '../log/failed-items';
import { FenceMoved, NO_FENCE, type Fence } from '../log/fence';
import { LogWriter } from '../log/log-writer';
import type { Arrival } from '../removal/screen';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { Entries, type ItemEntry } from './entries';
import { GroupCommit } from './group-commit';

/** Each holds a connection. */
const WRITES_AT_ONCE = 10;
const ITEMS_A_WRITE = 4000;

@Injectable()
export class SiteWrites {
  /** As last seen. Each write checks it under its lock, so a batch needs no query to find it. */
  private readonly fences = new LRUCache<string, Fence>({ max: 20_000 });
  private readonly inTurn = pLimit(WRITES_AT_ONCE);
  /** A site's log has one writer at a time, so its jobs share a transaction rather than wait for each other. */
  private readonly groups = new GroupCommit<Arrival>(ITEMS_A_WRITE, (site, arrivals) =>
    this.inTurn(() => this.write(site, arrivals)),
  );

  constructor(
    private readonly sites: SitesRepository,
    private readonly entries: Entries,
    private readonly log: LogWriter,
    private readonly failed: FailedItems,
    private readonly rollups: RollupScheduler,
  ) {}

  add(publicId: string, arrivals: Arrival[]): Promise<void> {
    return this.groups.add(publicId, arrivals);
  }

  isBusy(publicId: string): boolean {
    return this.groups.isBusy(publicId);
  }

  private async write(publicId: string, arrivals: Arrival[]): Promise<void> {
    const site = await this.sites.find(publicId);
    if (!site) return;
    const fence = this.fences.get(publicId) ?? NO_FENCE;
    try {
      const { entries, failures } = await this.entries.of(site, arrivals, fence);
      for (const { item, error } of failures) await this.failed.keep(site, item, error, fence);
      await this.append(site, entries, fence);
    } catch (error) {
      if (!(error instanceof FenceMoved)) throw error;
      this.fences.set(publicId, error.fence);
      return this.write(publicId, arrivals);
    }
    this.rollups.requestSoon(publicId);
  }

  /** Halves a batch that Postgres refuses until the item at fault stands alone. An outage fails the job. */
  private async append(site: Site, entries: ItemEntry[], fence: Fence): Promise<void> {
    try {
      await this.log.append(site, entries, fence);
    } catch (error) {
      if (
        entries.length === 0 ||
        !(isBadData(error) || error instanceof TypeError || error instanceof RangeError)
      ) {
        throw error;
      }
      if (entries.length === 1) return this.failed.keep(site, entries[0]!.item, error, fence);
      await this.append(site, entries.slice(0, entries.length >> 1), fence);
      await this.append(site, entries.slice(entries.length >> 1), fence);
    }
  }
}
