/**
 * Sites that each bring only a few items share a job, since a job costs far more than they do. Its id is
 * `shared_UUID_TAG-COUNT.TAG-COUNT…`, so each site's backlog can still be counted without loading any job.
 */
import { randomUUID } from 'node:crypto';
import type { QueuedItem, SharedBatch } from './jobs';
import { packItems, unpackItems } from './packed-items';

export const FEW_ITEMS = 20;
export const SITES_A_JOB = 60;
export const LONGEST_JOB_ID = 1024;
const PREFIX = 'shared_';

export interface Part {
  site: string;
  items: QueuedItem[];
}

/** The last 48 bits of the public id. If two sites have the same, each only counts the other's backlog as its own. */
export const tagOf = (site: string): string => site.slice(-12);

/** A site may stand in `parts` once. */
export function sharedJob(parts: Part[]): { id: string; data: SharedBatch } {
  const shares = parts.map(({ site, items }) => ({ site, count: items.length }));
  return {
    id: `${PREFIX}${randomUUID()}_${shares.map(({ site, count }) => `${tagOf(site)}-${count}`).join('.')}`,
    // Always packed, so that a worker of an older release finds no `items` in it.
    data: {
      shares,
      ...packItems(
        parts.flatMap(({ items }) => items),
        0,
      ),
    },
  };
}

export function partsOf(batch: SharedBatch): Part[] {
  const items = unpackItems(batch);
  let next = 0;
  return batch.shares.map(({ site, count }) => ({ site, items: items.slice(next, (next += count)) }));
}

/** Nothing for the id of one site's job. */
export function sharesIn(id: string): { tag: string; count: number }[] | undefined {
  if (!id.startsWith(PREFIX)) return undefined;
  return id
    .slice(id.lastIndexOf('_') + 1)
    .split('.')
    .map((share) => {
      const dash = share.lastIndexOf('-');
      return { tag: share.slice(0, dash), count: Number(share.slice(dash + 1)) };
    });
}

/** The id that a site's part gets if it has to leave the shared job. */
export const ownJobId = (sharedId: string, site: string, count: number): string =>
  `${site}_${sharedId.split('_')[1]}_${count}`;
