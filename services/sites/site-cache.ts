import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { gatherReads } from '../database/gather-reads';
import { lastKnown } from '../database/last-known';
import { isUuid } from '../database/uuid';
import type { Site } from './site';
import { SitesRepository } from './sites.repository';

/** With a thousand active sites, hundreds go stale each second. */
const READ_SPACING_MS = 20;

/** Sites for the paths that run on every beacon. Another process's change shows within two seconds. */
@Injectable()
export class SiteCache {
  /** `false` for an unknown id. A read that gives `undefined` would be rejected if `forget` crossed it. */
  private readonly cache: LRUCache<string, Site | false>;

  constructor(sites: SitesRepository) {
    const read = gatherReads(READ_SPACING_MS, (publicIds) => sites.findMany(publicIds));
    this.cache = new LRUCache({
      max: 20_000,
      ttl: 2000,
      ignoreFetchAbort: true,
      // With queues in Redis, known sites go on taking beacons while Postgres is down.
      fetchMethod: async (publicId, stale) =>
        (await read(publicId.toLowerCase()).catch(lastKnown(stale))) ?? false,
    });
  }

  async find(publicId: string): Promise<Site | undefined> {
    if (!isUuid(publicId)) return undefined;
    const site = await this.cache.fetch(publicId);
    // Anyone can make up ids, and they must not push sites out.
    if (!site) this.cache.delete(publicId);
    return site || undefined;
  }

  /** The site as it was last read, however long ago. It never asks Postgres. */
  peek(publicId: string): Site | undefined {
    return this.cache.peek(publicId, { allowStale: true }) || undefined;
  }

  forget(site: Pick<Site, 'publicId'>): void {
    this.cache.delete(site.publicId);
  }
}
