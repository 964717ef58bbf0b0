/** Keeps sites' icons, and the fact that a site has none. */
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { Config } from '../config/config';
import { OutboundClient } from '../outbound/outbound-client';
import type { Site } from '../sites/site';
import { DAY, HOUR } from '../time/span';
import { findIcon, isPublicName, type Icon } from './find-icon';

@Injectable()
export class Favicons {
  private readonly inTurn = pLimit(8);
  private readonly cache = new LRUCache<string, { icon: Icon | null }>({
    max: 10_000,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ icon }) => icon?.bytes.length ?? 1,
    ttl: DAY,
    // An old icon is served while the new one is fetched.
    allowStale: true,
    ignoreFetchAbort: true,
    fetchMethod: async (domain, _stale, { options }) => {
      const icon = await this.inTurn(() => findIcon(this.client, domain));
      options.ttl = icon ? DAY : HOUR;
      return { icon };
    },
  });

  constructor(
    private readonly config: Config,
    private readonly client: OutboundClient,
  ) {}

  async of({ domain, isDemo }: Site): Promise<Icon | null> {
    if (!this.config.favicons || isDemo || !isPublicName(domain)) return null;
    return (await this.cache.fetch(domain))?.icon ?? null;
  }
}
