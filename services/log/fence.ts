/** What a site's log no longer takes, since it was reset, erased or has expired. */
import type { Transaction } from '../database/database';

export interface Fence {
  resetAt: number | null;
  /** The latest erasure. */
  erasedAt: number | null;
  retentionDays: number | null;
}

export const NO_FENCE: Fence = { resetAt: null, erasedAt: null, retentionDays: null };

/** The batch was screened by a fence that no longer holds. Without `fence`, no site has that internal id any more. */
export class FenceMoved extends Error {
  constructor(readonly fence: Fence | undefined) {
    super('The site has changed since the batch was screened');
  }
}

/** The shorter of the owner's period and the plan's, as SQL on `projects`. */
export const RETENTION_DAYS = 'least(retention_days, plan_retention_days)';

export const FENCE_COLUMNS = `to_ms(reset_at) AS "resetAt", to_ms(erased_at) AS "erasedAt",
  ${RETENTION_DAYS} AS "retentionDays"`;

/**
 * Makes the transaction the only writer of the site's log, and reads the fence, which then holds. Whoever also needs
 * the rollup lock takes that first.
 */
export const lockLog = async (tx: Transaction, projectId: number): Promise<Fence | undefined> =>
  (
    await tx.query<Fence>(`SELECT ${FENCE_COLUMNS} FROM projects WHERE id = $1 FOR NO KEY UPDATE`, [
      projectId,
    ])
  )[0];

export const isSameFence = (used: Fence, current: Fence | undefined): boolean =>
  current?.resetAt === used.resetAt &&
  current.erasedAt === used.erasedAt &&
  current.retentionDays === used.retentionDays;

export function checkFence(used: Fence, current: Fence | undefined): asserts current {
  if (isSameFence(used, current)) return;
  throw new FenceMoved(
    current && { resetAt: current.resetAt, erasedAt: current.erasedAt, retentionDays: current.retentionDays },
  );
}
