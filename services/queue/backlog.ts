/**
 * Shares the way to the log among sites. A site may have only so much in the `enrich` queue. The rest goes to `bulk`,
 * which has worker slots of its own, and where a smaller backlog goes before a larger one.
 */
import { LANES, readJobId, type Lanes } from './enrich-jobs';
import { sharesIn, tagOf } from './shared-jobs';

/** The items that a site may have in `enrich`. */
export const LIVE_SHARE = 2000;
/** A job counts as at least this many, since it takes a worker's slot whatever its size. */
const LEAST_WEIGHT = 50;
/** The jobs that a quiet site may have under way. */
const FEW_JOBS = 20;

/** A full queue still takes the jobs of a site that holds fewer than this. */
const smallShare = (limit: number): number => Math.max(limit / 100, Math.min(FEW_JOBS, limit / 2));

export type Place = { lane: 'enrich'; priority?: undefined } | { lane: 'bulk'; priority: number };

/** BullMQ serves a lower number first. Backlogs of like size share a number, and so keep their order. */
export const priorityBehind = (jobs: number): number => 1 + Math.floor(Math.log2(1 + jobs));

/** Whether the queues refuse every site, the small ones too. */
export const isBrimming = (jobs: number, limit: number): boolean => jobs >= 2 * limit;

interface Share {
  jobs: number;
  bulkJobs: number;
  liveWeight: number;
}

/** The queues at one moment, and what this process has added since. */
export class Backlog {
  total = 0;
  private readonly byTag = new Map<string, Share>();

  static async read(lanes: Lanes): Promise<Backlog> {
    const backlog = new Backlog();
    for (const { queue, id } of await lanes.unfinishedIn(LANES)) {
      const shares = sharesIn(id);
      if (shares) backlog.addShared(shares);
      else {
        const { site, items } = readJobId(id);
        backlog.add(site, items, queue);
      }
    }
    return backlog;
  }

  /** Where the site's next job goes, or `null` if it is to be refused. */
  placeFor(site: string, limit: number): Place | null {
    const { jobs } = this.shareOf(tagOf(site));
    if (isBrimming(this.total, limit) || (this.total >= limit && jobs >= smallShare(limit))) return null;
    return this.laneFor(site);
  }

  /** For what was accepted already, and so cannot be refused. */
  laneFor(site: string): Place {
    const { bulkJobs, liveWeight } = this.shareOf(tagOf(site));
    return liveWeight < LIVE_SHARE
      ? { lane: 'enrich' }
      : { lane: 'bulk', priority: priorityBehind(bulkJobs) };
  }

  add(site: string, items: number, lane: Place['lane']): void {
    const share = this.shareOf(tagOf(site));
    this.total++;
    share.jobs++;
    if (lane === 'bulk') share.bulkJobs++;
    else share.liveWeight += Math.max(items, LEAST_WEIGHT);
  }

  /** A part takes no slot of its own, so it weighs only its items. */
  private addShared(parts: { tag: string; count: number }[]): void {
    this.total++;
    for (const { tag, count } of parts) {
      const share = this.shareOf(tag);
      share.jobs++;
      share.liveWeight += count;
    }
  }

  private shareOf(tag: string): Share {
    if (!this.byTag.has(tag)) this.byTag.set(tag, { jobs: 0, bulkJobs: 0, liveWeight: 0 });
    return this.byTag.get(tag)!;
  }
}
