/**
 * Gives finished, quiet buckets their sheets. Merging a month's sheets on every event would be too slow, and
 * until it is sealed a report reads the finer buckets instead. So sealing changes speed, and never a figure.
 */
import { setImmediate as breathe } from 'node:timers/promises';
import type { NamedDimension } from '../../shared/catalogue';
import type { Transaction } from '../database/database';
import { DAY } from '../time/span';
import { finerThan } from './bucket';
import { RECENT } from './bucket-builder';
import { RollupStore } from './rollup-store';
import { mergeSheets, type Sheet } from './sheet';

// The first quarter of a recent day may be a day, and a clock change, older than that day's end.
const FINE_SHEETS_KEPT = RECENT + 2 * DAY;

/** Returns whether it stopped at the deadline. */
export async function sealDueBuckets(
  tx: Transaction,
  projectId: number,
  deadline: number,
  now = Date.now(),
): Promise<boolean> {
  const store = new RollupStore(tx, projectId);
  for (let due = await store.takeDue(now); due; due = await store.takeDue(now)) {
    const parts = await store.sheetsWithin(finerThan(due.grain)!, due);
    const merged = new Map<NamedDimension, Sheet>();
    for (const dimension of new Set(parts.map((part) => part.dimension))) {
      merged.set(
        dimension,
        mergeSheets(parts.filter((part) => part.dimension === dimension).map(({ sheet }) => sheet)),
      );
      await breathe();
    }
    await store.addSheets(due.grain, new Map([[due.from, merged]]));
    if (performance.now() > deadline) return true;
  }
  // Only now that every finished day is sealed can its finer sheets go.
  for (const grain of ['15min', 'hourly'] as const)
    await store.dropSheetsBefore(grain, now - FINE_SHEETS_KEPT);
  return false;
}
