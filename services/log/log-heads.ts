/** A site's log has one writer at a time. That keeps its visitor numbers dense, and rules out deadlocks. */
import { columnsOf } from '../database/columns-of';
import type { Transaction } from '../database/database';
import { FENCE_COLUMNS, type Fence } from './fence';

export interface LogHead extends Fence {
  id: number;
  /** The highest visitor number so far. */
  visitors: number;
  mendRules: string;
}

/** Makes the transaction the writer of these sites' logs. Sites that are gone, or were skipped, have no head. */
export async function lockHeads(
  tx: Transaction,
  projectIds: number[],
  ifLocked: 'wait' | 'skip',
): Promise<Map<number, LogHead>> {
  // The upsert reads the head as the last writer left it, which a plain read that began before the wait would not.
  const heads = await tx.query<LogHead>(
    `WITH fence AS MATERIALIZED (
       SELECT id, ${FENCE_COLUMNS}, mend_rules::text AS "mendRules" FROM projects WHERE id = ANY($1)
       FOR NO KEY UPDATE ${ifLocked === 'skip' ? 'SKIP LOCKED' : ''}
     ), head AS (
       INSERT INTO log_heads (project_id) SELECT id FROM fence
       ON CONFLICT (project_id) DO UPDATE SET visitors = log_heads.visitors RETURNING project_id AS id, visitors
     )
     SELECT * FROM fence JOIN head USING (id)`,
    [projectIds],
  );
  return new Map(heads.map((head) => [head.id, head]));
}

export async function raiseHeads(
  tx: Transaction,
  heads: { id: number; visitors: number; latest: number | null }[],
): Promise<void> {
  await tx.query(
    `UPDATE log_heads SET visitors = greatest(visitors, highest), last_event_at = greatest(last_event_at, from_ms(latest))
     FROM unnest($1::int[], $2::int[], $3::bigint[]) raised (id, highest, latest) WHERE project_id = id`,
    columnsOf(heads, 'id', 'visitors', 'latest'),
  );
}
