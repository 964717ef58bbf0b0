/** Deletes what is older than a site's retention period, a step at a time. What is left to do shows in the data. */
import type { Transaction } from '../database/database';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { DAY } from '../time/span';
import { cutoffOf } from './cutoff';
import { LogEraser } from './log-eraser';
import { PERSON_COLUMNS } from './person-rows';
import { siteTables, type SiteTable } from './site-tables';

const VISITORS_A_STEP = 1000;
const RECORDS_A_STEP = 2000;
/** Trimmed by name, or derived from those. */
const LOG_TABLES = ['events', 'visitors', 'visits', 'money_records', 'credits'];

/** Returns whether more may be left. */
export async function stepTrim(tx: Transaction, site: Site): Promise<boolean> {
  const log = await LogEraser.open(tx, site.id);
  if (!log?.fence.retentionDays) return false;
  const cutoff = cutoffOf(site.timezone, log.fence.retentionDays);
  const others = (await siteTables(tx)).filter(
    ({ name, columns }) =>
      !LOG_TABLES.includes(name) && PERSON_COLUMNS.some((column) => columns.includes(column)),
  );
  if ((await trimMoney(log, cutoff)) || (await trimVisitors(log, cutoff, others))) {
    await log.finish();
    return true;
  }
  await trimRest(log, cutoff, others, site.timezone);
  return false;
}

const trimMoney = async (log: LogEraser, cutoff: number): Promise<boolean> =>
  0 <
  (await log.money(
    `record_id = ANY (ARRAY(
       SELECT record_id FROM money_records WHERE project_id = $1 AND at < from_ms($2) LIMIT ${RECORDS_A_STEP}
     ))`,
    cutoff,
  ));

/** A visitor with nothing left goes. The others now count as first seen at their oldest remaining row. */
async function trimVisitors(log: LogEraser, cutoff: number, others: SiteTable[]): Promise<boolean> {
  const rows = await log.query<{ number: number }>(
    `SELECT number FROM visitors WHERE project_id = $1 AND first_at < from_ms($2) ORDER BY first_at LIMIT ${VISITORS_A_STEP}`,
    cutoff,
  );
  if (rows.length === 0) return false;
  const numbers = rows.map(({ number }) => number);
  await log.events(numbers, cutoff);
  const gone = await log.emptyVisitors(numbers);
  for (const { name } of others.filter(({ columns }) => columns.includes('visitor')))
    await log.query(`DELETE FROM ${name} WHERE project_id = $1 AND visitor = ANY($2)`, gone);
  return true;
}

async function trimRest(
  log: LogEraser,
  cutoff: number,
  others: SiteTable[],
  timezone: string,
): Promise<void> {
  const older = (table: string, column: string): Promise<unknown> =>
    log.query(`DELETE FROM ${table} WHERE project_id = $1 AND ${column} < from_ms($2)`, cutoff);
  for (const { name, columns } of others) {
    const time = ['at', 'created_at'].find((column) => columns.includes(column));
    if (time) await older(name, time);
    else if (columns.includes('order_key')) {
      await log.query(
        `DELETE FROM ${name} t WHERE project_id = $1 AND order_key IS NOT NULL
           AND NOT EXISTS (SELECT FROM money_records WHERE project_id = $1 AND order_key = t.order_key)`,
      );
    }
  }
  await older('page_engagement', 'at');
  await older('failed_items', 'failed_at');
  await older('seen_events', 'seen_on + 1');
  await older('dropped_events', 'day + 1');
  // An imported day is one of the site's zone, as the cutoff is.
  const firstDay = new Calendar(timezone).dateOf(cutoff);
  for (const table of ['imported_days', 'imported_totals'])
    await log.query(`DELETE FROM ${table} WHERE project_id = $1 AND day < $2`, firstDay);
  await log.unusedAgents();
  await log.query('DELETE FROM day_generations WHERE project_id = $1 AND day < $2', Math.floor(cutoff / DAY));
  await log.query('UPDATE projects SET trimmed_before = from_ms($2) WHERE id = $1', cutoff);
}
