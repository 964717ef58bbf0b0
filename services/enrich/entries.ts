/** Turns what came out of the queue into what the log stores. */
import { Injectable } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import type { Fence } from '../log/fence';
import type { LogEntry } from '../log/log-entry';
import type { QueuedItem } from '../queue/jobs';
import { screen, type Arrival } from '../removal/screen';
import { recordOfEvent, recordOfPayment } from '../revenue/records';
import { domainsOf, type Site } from '../sites/site';
import { enrich } from './enrich';
import type { EnrichContext } from './enriched';
import { openGeo } from './geo';

export type ItemEntry = LogEntry & { item: QueuedItem };

interface Made {
  entries: ItemEntry[];
  failures: { item: QueuedItem; error: unknown }[];
}

function entryOf(item: QueuedItem, site: Site, context: EnrichContext): ItemEntry {
  if (item.type === 'payment') return { item, money: recordOfPayment(item) };
  if (Number.isNaN(new Date(item.at).getTime())) throw new Error('The event has no valid time');
  if (item.dropped) return { item, event: item, dropped: item.dropped };
  const enrichment = enrich(
    {
      url: item.url,
      referrer: item.referrer ?? null,
      user_agent: item.user_agent ?? null,
      ip: item.ip ?? null,
      locale: item.locale ?? null,
      screen_width: item.screen_width ?? null,
      screen_height: item.screen_height ?? null,
      touch_points: item.touch_points ?? null,
    },
    context,
  );
  if (typeof enrichment === 'string') return { item, event: item, dropped: enrichment };
  return { item, event: item, enrichment, money: recordOfEvent(item, site.currency) };
}

@Injectable()
export class Entries {
  private readonly locate: EnrichContext['locate'];

  constructor(
    private readonly database: Database,
    config: Config,
  ) {
    this.locate = openGeo(config.geoDatabase);
  }

  /** They are right only for as long as `fence` holds. */
  async of(site: Site, arrivals: Arrival[], fence: Fence): Promise<Made> {
    const { admitted, expired } = await screen(this.database, site, fence, arrivals);
    const context = { domains: domainsOf(site), hashRouting: site.hashRouting, locate: this.locate };
    const made: Made = { entries: expired.map((item) => ({ item, dropped: 'retention' })), failures: [] };
    for (const item of admitted) {
      try {
        made.entries.push(entryOf(item, site, context));
      } catch (error) {
        made.failures.push({ item, error });
      }
    }
    return made;
  }
}
