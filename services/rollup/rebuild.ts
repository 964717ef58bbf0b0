/**
 * Rebuilds a site's history from the log, in small steps between its live work. Each step commits with its
 * position, so a rebuild resumes after a crash, and reports stay readable throughout.
 */
import type { Sql, Transaction } from '../database/database';
import { renewGenerations } from '../facts/generations';
import { Stale } from '../log/stale-marks';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { END_OF_TIME } from '../time/span';
import { derive } from './derive';
import { markQuarters } from './stale-quarters';

const PHASES = ['visits', 'credit', 'rollups'] as const;
type Phase = (typeof PHASES)[number];

interface Progress {
  phase: Phase;
  /** Where in the phase the last step ended. */
  position: string | null;
  is_full: boolean;
}

const VISITORS_A_STEP = 2000;
const ORDERS_A_STEP = 2000;
const DAYS_A_STEP = 10;

/** `rollups` is enough when only goals have changed. A rebuild under way goes back as far as needed. */
export async function requestRebuild(sql: Sql, projectId: number, scope: 'all' | 'rollups'): Promise<void> {
  await sql.query(
    `INSERT INTO rebuilds AS old (project_id, phase, is_full) VALUES ($1, $2, $3)
     ON CONFLICT (project_id) DO UPDATE SET phase = $2, position = NULL, is_full = old.is_full OR $3
     WHERE $3 OR old.phase = 'rollups'`,
    [projectId, scope === 'all' ? 'visits' : 'rollups', scope === 'all'],
  );
}

/** Returns whether there was a step to take. */
export async function stepRebuild(tx: Transaction, site: Site): Promise<boolean> {
  const [progress] = await tx.query<Progress>(
    'SELECT phase, position, is_full FROM rebuilds WHERE project_id = $1 FOR UPDATE',
    [site.id],
  );
  if (!progress) return false;

  const position = await STEPS[progress.phase](tx, site, progress);
  const phase = position === null ? PHASES[PHASES.indexOf(progress.phase) + 1] : progress.phase;
  if (phase)
    await tx.query('UPDATE rebuilds SET phase = $2, position = $3 WHERE project_id = $1', [
      site.id,
      phase,
      position,
    ]);
  else await tx.query('DELETE FROM rebuilds WHERE project_id = $1', [site.id]);
  return true;
}

/** Each returns its new position, or `null` when its phase is over. */
const STEPS: Record<Phase, (tx: Transaction, site: Site, progress: Progress) => Promise<string | null>> = {
  async visits(tx, site, { position }) {
    const [head] = await tx.query<{ visitors: number }>(
      'SELECT visitors FROM log_heads WHERE project_id = $1',
      [site.id],
    );
    const done = Number(position ?? 0);
    const last = Math.min(done + VISITORS_A_STEP, head?.visitors ?? 0);
    const stale = new Stale();
    for (let visitor = done + 1; visitor <= last; visitor++) stale.addVisitor(visitor, 0, 0);
    await derive(tx, site.id, stale);
    return last - done < VISITORS_A_STEP ? null : String(last);
  },

  async credit(tx, site, { position }) {
    const orders = await tx.query<{ order_key: string }>(
      'SELECT DISTINCT order_key FROM money_records WHERE project_id = $1 AND order_key > $2 ORDER BY 1 LIMIT $3',
      [site.id, position ?? '', ORDERS_A_STEP],
    );
    const stale = new Stale();
    for (const { order_key } of orders) stale.orders.add(order_key);
    await derive(tx, site.id, stale);
    return orders.length < ORDERS_A_STEP ? null : orders.at(-1)!.order_key;
  },

  /** Newest first, since those are the days that people look at. */
  async rollups(tx, site, { position, is_full }) {
    const calendar = new Calendar(site.timezone);
    const stale = new Stale();
    let before: number | null = position === null ? END_OF_TIME : Number(position);
    for (let days = 0; days < DAYS_A_STEP && before !== null; days++) {
      const at = await latestFactBefore(tx, site.id, before);
      const day = at === null ? null : calendar.bucket('daily', at);
      if (day) stale.addInstants(day.from, day.to - 1);
      before = day ? day.from : null;
    }
    await markQuarters(tx, site.id, stale.quarters);
    if (is_full) await renewGenerations(tx, site.id, stale.quarters);
    return before === null ? null : String(before);
  },
};

/** Rollups count too: one with no facts behind it must go. */
async function latestFactBefore(sql: Sql, projectId: number, before: number): Promise<number | null> {
  const [row] = await sql.query<{ at: number | null }>(
    `SELECT to_ms(greatest(
       (SELECT max(at) FROM events WHERE project_id = $1 AND type = 'event' AND at < from_ms($2)),
       (SELECT max(at) FROM credits WHERE project_id = $1 AND at < from_ms($2)),
       (SELECT max(starts_at) FROM rollup_totals WHERE project_id = $1 AND grain = '15min' AND starts_at < from_ms($2))
     )) AS at`,
    [projectId, before],
  );
  return row!.at;
}
