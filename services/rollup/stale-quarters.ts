/** The quarters whose rollups are out of date. Only the holder of the site's rollup lock touches them. */
import type { Transaction } from '../database/database';
import { END_OF_TIME, type Span } from '../time/span';

export async function markQuarters(
  tx: Transaction,
  projectId: number,
  quarters: Iterable<number>,
): Promise<void> {
  await tx.query(
    'INSERT INTO stale_quarters SELECT $1, from_ms(unnest($2::bigint[])) ON CONFLICT DO NOTHING',
    [projectId, [...quarters]],
  );
}

export async function newestStaleQuarter(
  tx: Transaction,
  projectId: number,
  before = END_OF_TIME,
): Promise<number | null> {
  const [row] = await tx.query<{ at: number | null }>(
    'SELECT to_ms(max(starts_at)) AS at FROM stale_quarters WHERE project_id = $1 AND starts_at < from_ms($2)',
    [projectId, before],
  );
  return row!.at;
}

export async function takeQuarters(
  tx: Transaction,
  projectId: number,
  { from, to }: Span,
): Promise<number[]> {
  const rows = await tx.query<{ at: number }>(
    `DELETE FROM stale_quarters WHERE project_id = $1 AND starts_at >= from_ms($2) AND starts_at < from_ms($3)
     RETURNING to_ms(starts_at) AS at`,
    [projectId, from, to],
  );
  return rows.map(({ at }) => at);
}
