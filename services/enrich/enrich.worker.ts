/** Takes batches off the queue, enriches them and writes them to the log. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { isBadData } from '../database/failures';
import { FailedItems } from '../log/failed-items';
import { FenceMoved, NO_FENCE, type Fence } from '../log/fence';
import type { LogEntry } from '../log/log-entry';
import { LogWriter } from '../log/log-writer';
import type { Jobs, QueuedItem } from '../queue/jobs';
import { unpackItems } from '../queue/packed-items';
import { Queues } from '../queue/queues';
import { screen, type Arrival } from '../removal/screen';
import { recordOfEvent, recordOfPayment } from '../revenue/records';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import { domainsOf, type Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { enrich } from './enrich';
import type { EnrichContext } from './enriched';
import { openGeo } from './geo';
import { GroupCommit } from './group-commit';

/** Well over what one site can have in the queue, so that a site whose log is locked leaves slots for the others. */
const JOBS_AT_ONCE = 48;
const BULK_JOBS_AT_ONCE = 4;
/** Each holds a connection. */
const WRITES_AT_ONCE = 10;
const ITEMS_A_WRITE = 2000;

type Prepared = LogEntry & { item: QueuedItem };

function prepare(item: QueuedItem, site: Site, context: EnrichContext): Prepared {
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
export class EnrichWorker implements OnApplicationBootstrap {
  private readonly locate: EnrichContext['locate'];
  /** As last seen. Each write checks it under its lock, so a batch needs no query to find it. */
  private readonly fences = new LRUCache<string, Fence>({ max: 20_000 });

  constructor(
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly log: LogWriter,
    private readonly failed: FailedItems,
    private readonly rollups: RollupScheduler,
    private readonly database: Database,
    config: Config,
  ) {
    this.locate = openGeo(config.geoDatabase);
  }

  async onApplicationBootstrap(): Promise<void> {
    const inTurn = pLimit(WRITES_AT_ONCE);
    // A site's log has one writer at a time, so its jobs share a transaction rather than wait for each other.
    const groups = new GroupCommit<Arrival>(ITEMS_A_WRITE, (site, arrivals) =>
      inTurn(() => this.handle(site, arrivals)),
    );
    const take = (job: Jobs['enrich'], queuedAt: number): Promise<void> =>
      groups.add(
        job.site,
        unpackItems(job).map((item) => ({ item, queuedAt })),
      );
    await this.queues.work('enrich', JOBS_AT_ONCE, take);
    await this.queues.work('bulk', BULK_JOBS_AT_ONCE, take);
  }

  private async handle(publicId: string, arrivals: Arrival[]): Promise<void> {
    const site = await this.sites.find(publicId);
    if (!site) return;
    try {
      await this.write(site, arrivals, this.fences.get(publicId) ?? NO_FENCE);
    } catch (error) {
      if (!(error instanceof FenceMoved)) throw error;
      this.fences.set(publicId, error.fence);
      return this.handle(publicId, arrivals);
    }
    this.rollups.requestSoon(publicId);
  }

  private async write(site: Site, arrivals: Arrival[], fence: Fence): Promise<void> {
    const { admitted, expired } = await screen(this.database, site, fence, arrivals);
    const context = { domains: domainsOf(site), hashRouting: site.hashRouting, locate: this.locate };
    const entries: Prepared[] = expired.map((item) => ({ item, dropped: 'retention' }));
    for (const item of admitted) {
      try {
        entries.push(prepare(item, site, context));
      } catch (error) {
        await this.failed.keep(site, item, error, fence);
      }
    }
    await this.append(site, entries, fence);
  }

  /** Halves a batch that Postgres refuses until the item at fault stands alone. An outage fails the job. */
  private async append(site: Site, entries: Prepared[], fence: Fence): Promise<void> {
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
