/** An enrich job's id holds its site and its size, so a site's backlog can be counted without loading any job. */
import { randomUUID } from 'node:crypto';
import type { JobType, Queue } from 'bullmq';
import type { Queues } from './queues';

/** The two queues that lead to the log. */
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

/** The ids of all that a site has on its way to the log. */
export async function siteJobs(
  lanes: Lanes,
  site: string,
  among: readonly Lane[] = LANES,
): Promise<string[]> {
  return (await lanes.unfinishedIn(among)).flatMap(({ id }) => (id.startsWith(site) ? id : []));
}
