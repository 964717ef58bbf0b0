/** Takes batches off the queue, and chooses their way into the log. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import pLimit from 'p-limit';
import { Database } from '../database/database';
import { lockShared } from '../database/locks';
import { Backlog } from '../queue/backlog';
import type { Jobs, SiteBatch } from '../queue/jobs';
import { unpackItems } from '../queue/packed-items';
import { Queues } from '../queue/queues';
import { FEW_ITEMS, ownJobId, partsOf, type Part } from '../queue/shared-jobs';
import { JointWrites, type SiteArrival } from './joint-writes';
import { SiteWrites } from './site-writes';

/** Well over what one site can have in the queue, so that a site whose log is locked leaves slots for the others. */
const JOBS_AT_ONCE = 96;
const BULK_JOBS_AT_ONCE = 8;

const arrivalsOf = ({ site, items }: Part, queuedAt: number): SiteArrival[] =>
  items.map((item) => ({ site, item, queuedAt }));

@Injectable()
export class EnrichWorker implements OnApplicationBootstrap {
  /** One at a time, so that each sees the backlog that the last one left. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly apart: SiteWrites,
    private readonly together: JointWrites,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const take = (job: Jobs['enrich'], queuedAt: number, id: string): Promise<void> =>
      job.shares ? this.takeShared(partsOf(job), queuedAt, id) : this.takeOwn(job, queuedAt);
    await this.queues.work('enrich', JOBS_AT_ONCE, take);
    await this.queues.work('bulk', BULK_JOBS_AT_ONCE, take);
  }

  private async takeOwn(job: SiteBatch, queuedAt: number): Promise<void> {
    const { site } = job;
    const arrivals = arrivalsOf({ site, items: unpackItems(job) }, queuedAt);
    const mayJoin = arrivals.length <= FEW_ITEMS && !this.apart.isBusy(site);
    if (!mayJoin || (await this.together.add(arrivals)).has(site)) await this.apart.add(site, arrivals);
  }

  private async takeShared(parts: Part[], queuedAt: number, id: string): Promise<void> {
    const left = await this.together.add(parts.flatMap((part) => arrivalsOf(part, queuedAt)));
    const waiting = parts.filter(({ site }) => left.has(site));
    if (waiting.length > 0) await this.inTurn(() => this.splitOff(waiting, queuedAt, id));
  }

  /** Gives each part a job of its own, so that a site whose log is locked does not keep the others pending. */
  private splitOff(parts: Part[], queuedAt: number, sharedId: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      // A backup that is reading Redis would find neither the shared job nor the new ones.
      await lockShared(tx, 'handover');
      const backlog = await Backlog.read(this.queues);
      for (const part of parts) {
        const { lane, priority } = backlog.laneFor(part.site);
        const jobId = ownJobId(sharedId, part.site, part.items.length);
        // Resets and erasures go by when a job was queued.
        await this.queues[lane].add('batch', part, { jobId, timestamp: queuedAt, priority });
      }
    });
  }
}
