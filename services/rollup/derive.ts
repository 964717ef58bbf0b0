import type { Transaction } from '../database/database';
import { renewGenerations } from '../facts/generations';
import type { Stale } from '../log/stale-marks';
import { recomputeCredit } from '../revenue/recompute-credit';
import { recomputeVisits } from '../visits/recompute-visits';
import { markQuarters } from './stale-quarters';

/** Brings visits and credit up to date, and outdates the rollups and Parquet files of every quarter that they touch. */
export async function derive(tx: Transaction, projectId: number, stale: Stale): Promise<void> {
  await deriveFacts(tx, projectId, stale);
  await outdate(tx, projectId, stale.quarters);
}

/** Adds the quarters that change to `stale`, which the caller has to outdate. Returns whose facts may have changed. */
export async function deriveFacts(tx: Transaction, projectId: number, stale: Stale): Promise<Set<number>> {
  const buyers = await recomputeCredit(tx, projectId, stale, await recomputeVisits(tx, projectId, stale));
  return new Set([...stale.visitors.keys(), ...buyers]);
}

/** The rollups of `patched` quarters are current already, and only their Parquet files are not. */
export async function outdate(
  tx: Transaction,
  projectId: number,
  quarters: Set<number>,
  patched = new Set<number>(),
): Promise<void> {
  if (quarters.size === 0) return;
  const unpatched = [...quarters].filter((at) => !patched.has(at));
  await markQuarters(tx, projectId, unpatched);
  await renewGenerations(tx, projectId, quarters);
}
