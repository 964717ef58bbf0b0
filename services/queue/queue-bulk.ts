import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../http/problem';
import { withTimeout } from '../time/timeout';
import { priorityBehind } from './backlog';
import { newJobId, siteJobs } from './enrich-jobs';
import type { QueuedItem } from './jobs';
import { packItems } from './packed-items';
import type { Queues } from './queues';

/** Enough to keep the workers busy between two looks. */
export const BULK_JOBS_AHEAD = 6;
const LOOK_MS = 100;

const ask = <Result>(call: Promise<Result>): Promise<Result> =>
  withTimeout(call, 15_000).catch(() => {
    throw Problem.unavailable('The queue is not available. Try again shortly.');
  });

/**
 * Queues any number of items apart from live events, and no faster than the workers take them. Resolves once all are
 * committed. It throws in an outage, on `signal` and when the process stops: send the same items again, with the same ids.
 */
export async function queueBulk(
  queues: Queues,
  site: string,
  items: QueuedItem[],
  signal?: AbortSignal,
): Promise<void> {
  for (let start = 0; start < items.length;) {
    queues.stopping.throwIfAborted();
    signal?.throwIfAborted();
    const ahead = (await ask(siteJobs(queues, site, ['bulk']))).length;
    if (ahead >= BULK_JOBS_AHEAD) {
      await sleep(LOOK_MS);
      continue;
    }
    const part = items.slice(start, (start += LIMITS.eventsPerBatch));
    const options = { jobId: newJobId(site, part.length), priority: priorityBehind(ahead) };
    await ask(queues.bulk.add('batch', { site, ...packItems(part) }, options));
  }
}
