/** Unfinished jobs as lines for the table `restored_jobs`, whichever back end holds them. */
import type { Config } from '../config/config';
import { copyLines } from '../database/copy-format';
import { hasTable, type Database, type Transaction } from '../database/database';
import { Secrets } from '../database/secrets';
import { UNFINISHED } from '../queue/enrich-jobs';
import { connectQueues } from '../queue/queue.module';

export const JOB_COLUMNS = ['queue', 'id', 'name', 'data', 'priority', 'queued_ms'];

const JOBS_AT_ONCE = 50;

/** BullMQ's own calls would each see another moment. Its table can be read in the backup's snapshot. */
export async function* jobsInPostgres(snapshot: Transaction): AsyncGenerator<Buffer> {
  if (!(await hasTable(snapshot, 'bullmq.job'))) return;
  yield* snapshot.dump(
    `SELECT queue, id, name, data, priority, added_at_ms FROM bullmq.job WHERE state <> 'completed' ORDER BY seq`,
  );
}

/**
 * Read these before the snapshot is taken. A job that is gone by now has committed its work, which the snapshot
 * then holds. One that finishes in between is saved as well, and running it again changes nothing.
 */
export async function* jobsInRedis(database: Database, config: Config): AsyncGenerator<Buffer> {
  const queues = await connectQueues(config, new Secrets(database));
  try {
    for (const queue of queues.all) {
      // Redis answers for all the states at one moment.
      const ids = await queue.getRanges(UNFINISHED, 0, -1, true);
      for (let from = 0; from < ids.length; from += JOBS_AT_ONCE) {
        const jobs = await Promise.all(ids.slice(from, from + JOBS_AT_ONCE).map((id) => queue.getJob(id)));
        yield* copyLines(
          jobs
            .filter((job) => job !== undefined)
            .map((job) => [
              queue.name,
              job.id,
              job.name,
              JSON.stringify(job.data),
              job.priority || 0,
              job.timestamp,
            ]),
        );
      }
    }
  } finally {
    await queues.onApplicationShutdown();
  }
}
