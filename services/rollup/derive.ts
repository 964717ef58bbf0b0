import type { Transaction } from '../database/database';
import { renewGenerations } from '../facts/generations';
import type { Stale } from '../log/stale-marks';
import { recomputeCredit } from '../revenue/recompute-credit';
import { recomputeVisits } from '../visits/recompute-visits';
import { markQuarters } from './stale-quarters';

/** Brings visits and credit up to date, and outdates the rollups and Parquet files of every quarter that they touch. */
export async function derive(tx: Transaction, projectId: number, stale: Stale): Promise<void> {
  const changedVisitors = await recomputeVisits(tx, projectId, stale);
  await recomputeCredit(tx, projectId, stale, changedVisitors);
  if (stale.quarters.size === 0) return;
  await markQuarters(tx, projectId, stale.quarters);
  await renewGenerations(tx, projectId, stale.quarters);
}
