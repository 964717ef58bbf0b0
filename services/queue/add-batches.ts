import { newJobId, type Lane } from './enrich-jobs';
import type { Jobs } from './jobs';
import { packItems } from './packed-items';
import type { Queues } from './queues';
import { FEW_ITEMS, sharedJob, SITES_A_JOB, type Part } from './shared-jobs';

type Batch = Part & { priority?: number };

interface NewJob {
  name: 'batch';
  data: Jobs[Lane];
  opts: { jobId: string; priority?: number };
}

function jobOf(batches: Batch[]): NewJob {
  if (batches.length > 1) {
    const { id, data } = sharedJob(batches);
    return { name: 'batch', data, opts: { jobId: id } };
  }
  const { site, items, priority } = batches[0]!;
  const opts = { jobId: newJobId(site, items.length), priority };
  return { name: 'batch', data: { site, ...packItems(items) }, opts };
}

/** Commits all or none. Small live batches share jobs, and a site may have only one of those. */
export async function addBatches(queues: Queues, lane: Lane, batches: Batch[]): Promise<void> {
  const mayShare = ({ items }: Batch): boolean => lane === 'enrich' && items.length <= FEW_ITEMS;
  const small = batches.filter(mayShare);
  const jobs = batches.filter((batch) => !mayShare(batch)).map((batch) => jobOf([batch]));
  while (small.length > 0) jobs.push(jobOf(small.splice(0, SITES_A_JOB)));
  const [first] = jobs;
  // `addBulk` has Postgres parse the data twice.
  if (first && jobs.length === 1) await queues[lane].add(first.name, first.data, first.opts);
  else await queues[lane].addBulk(jobs);
}
