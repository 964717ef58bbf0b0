/** An enrich job's id holds its site and its size, so a site's backlog can be counted without loading any job. */
import { randomUUID } from 'node:crypto';
import type { JobType, Queue } from 'bullmq';
import type { Queues } from './queues';
import { ownJobId, sharesIn, tagOf } from './shared-jobs';

/** The two queues that lead to the log. A part that leaves a shared job can only move down this list. */
export const LANES = ['enrich', 'bulk'] as const;
export type Lane = (typeof LANES)[number];
export type Lanes = Pick<Queues, 'unfinishedIn'>;

export const newJobId = (site: string, items = 1): string => `${site}_${randomUUID()}_${items}`;

export function readJobId(id: string): { site: string; items: number } {
  const [site = '', , items] = id.split('_');
  return { site, items: Number(items) || 1 };
}

export const UNFINISHED: JobType[] = ['waiting', 'prioritized', 'active', 'delayed', 'failed'];

/** The number of unfinished jobs of all sites. */
export const queueDepth = (queue: Queue): Promise<number> => queue.getJobCountByTypes(...UNFINISHED);

/**
 * The ids of all that a site has on its way to the log. Its part of a shared job goes by the id that it would have
 * alone, so whoever waits for it still waits if it is split off.
 */
export async function siteJobs(
  lanes: Lanes,
  site: string,
  among: readonly Lane[] = LANES,
): Promise<string[]> {
  const tag = tagOf(site);
  const ids = new Set<string>();
  for (const { id } of await lanes.unfinishedIn(among)) {
    if (id.startsWith(site)) ids.add(id);
    else if (id.includes(tag))
      for (const share of sharesIn(id) ?? []) if (share.tag === tag) ids.add(ownJobId(id, site, share.count));
  }
  return [...ids];
}
