/**
 * At 1,000 events a second a quarter holds 900,000, too many to count again for each new one. In such a quarter only
 * the visitors whose facts changed are counted again: as they were, and as they are now.
 */
import { DatabaseError } from 'pg';
import type { Database, Transaction } from '../database/database';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { QUARTER, type Span } from '../time/span';
import { BucketBuilder, isRecent } from './bucket-builder';
import { patched, type Share } from './patch';
import { RollupStore } from './rollup-store';
import type { Tally } from './tally';

/** Counting a visitor twice costs about as much as counting this many events of a whole quarter. */
const EVENTS_A_VISITOR = 8;
export const LEAST_EVENTS = 500;
const LOCK_TIMEOUT = '55P03';

interface Change {
  quarters: number[];
  /** All whose facts in those quarters may have changed. */
  visitors: Set<number>;
}

const shareIn = ({ quarters, sheets }: Tally, start: number): Share => ({
  bucket: quarters.find(({ from }) => from === start),
  sheets: sheets.get(start),
});

/** See `patched`. */
async function withoutGain(tx: Transaction, site: Site, { from, to }: Span): Promise<number[]> {
  const rows = await tx.query<{ visitor: number }>(
    `SELECT visitor FROM credits
     WHERE project_id = $1 AND at >= from_ms($2) AND at < from_ms($3) AND amount <= 0 AND visitor IS NOT NULL`,
    [site.id, from, to],
  );
  return rows.map(({ visitor }) => visitor);
}

/**
 * Reads on a second connection, and gives nothing if a table is not free. A migration may be waiting for the caller's
 * transaction. This read would then wait behind it for ever, in a deadlock that Postgres cannot see.
 */
async function unlessLocked(
  database: Database,
  read: (committed: Transaction) => Promise<Tally>,
): Promise<Tally | undefined> {
  try {
    return await database.snapshot(async (committed) => {
      await committed.query(`SET LOCAL lock_timeout = '500ms'`);
      return read(committed);
    });
  } catch (error) {
    if (error instanceof DatabaseError && error.code === LOCK_TIMEOUT) return undefined;
    throw error;
  }
}

/**
 * Brings the busy ones of the quarters up to date, and returns them. `tx` holds the rollup lock, and has made the
 * change and no other. So any other connection still sees the facts that the quarters were counted from.
 */
export async function patchBusyQuarters(
  database: Database,
  tx: Transaction,
  site: Site,
  change: Change,
): Promise<Set<number>> {
  const done = new Set<number>();
  const calendar = new Calendar(site.timezone);
  const large = await new RollupStore(tx, site.id).patchable(
    change.quarters.filter((at) => isRecent(calendar.bucket('daily', at))),
    LEAST_EVENTS + EVENTS_A_VISITOR * change.visitors.size,
  );
  if (large.length === 0) return done;
  const builder = await BucketBuilder.of(tx, site);
  const busy = large.filter(({ basis }) => basis === builder.basis).map(({ at }) => at);
  if (busy.length === 0) return done;

  const whole = { from: busy[0]!, to: busy.at(-1)! + QUARTER };
  const visitors = [...new Set([...change.visitors, ...(await withoutGain(tx, site, whole))])];
  const before = await unlessLocked(database, (committed) =>
    builder.tallyQuarters(whole, visitors, committed),
  );
  if (!before) return done;
  const after = await builder.tallyQuarters(whole, visitors);
  for (const from of busy) {
    const span = { from, to: from + QUARTER };
    const [bucket] = await builder.store.bucketsWithin('15min', span);
    const sheets = (await builder.store.sheetsByBucket('15min', span))(from);
    const fresh = patched({ bucket: bucket!, sheets }, shareIn(before, from), shareIn(after, from));
    if (!fresh) continue;
    await builder.storeQuarters(span, { quarters: [fresh.bucket], sheets: new Map([[from, fresh.sheets]]) });
    done.add(from);
  }
  await builder.mergeUp(['hourly', 'daily'], [...done]);
  await builder.finish([...done]);
  return done;
}
