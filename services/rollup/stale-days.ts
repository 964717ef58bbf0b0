import type { Transaction } from '../database/database';
import type { Site } from '../sites/site';
import type { Span } from '../time/span';
import { BucketBuilder } from './bucket-builder';
import { newestStaleQuarter } from './stale-quarters';

/** What keeps stale days stale: nothing, the deadline, or only that they were told to wait. */
export type DaysLeft = 'none' | 'due' | 'waiting';

/** Rebuilds stale days, newest first, until the deadline. */
export async function rebuildStaleDays(
  tx: Transaction,
  site: Site,
  deadline: number,
  waits: (day: Span) => boolean,
): Promise<DaysLeft> {
  let quarter = await newestStaleQuarter(tx, site.id);
  if (quarter === null) return 'none';
  const builder = await BucketBuilder.of(tx, site);
  const built: number[] = [];
  let left: DaysLeft = 'none';
  // At least two days, or a today that is always stale could starve the older ones.
  while (quarter !== null && (built.length < 2 || performance.now() < deadline)) {
    const day = builder.calendar.bucket('daily', quarter);
    if (waits(day)) left = 'waiting';
    else {
      await builder.rebuildDay(day);
      built.push(quarter);
    }
    quarter = await newestStaleQuarter(tx, site.id, day.from);
  }
  if (built.length > 0) await builder.finish(built);
  return quarter === null ? left : 'due';
}
