import { ALL_TIME_FROM } from '../../shared/limits';
import type { Sql } from '../database/database';
import { WHOLE_SITE } from '../reports/imported/figures';
import { spanOfDate } from '../reports/imported/native-days';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';

/** The date on which All time begins. It looks only before the usual one, where most sites have no row. */
export async function allTimeFrom(sql: Sql, site: Site, { withRevenue = true } = {}): Promise<string> {
  const calendar = new Calendar(site.timezone);
  const usual = spanOfDate(calendar, ALL_TIME_FROM).from;
  const [first] = await sql.query<{ at: number; imported: string | null }>(
    `SELECT to_ms(least(
       from_ms($2),
       (SELECT min(at) FROM events WHERE project_id = $1 AND type = 'event' AND at < from_ms($2)),
       (SELECT min(at) FROM credits WHERE $4 AND project_id = $1 AND at < from_ms($2))
     )) AS at, (
       SELECT min(day)::text FROM imported_days d JOIN imports ON imports.id = import_id
       WHERE d.project_id = $1 AND dimension = $5 AND day < $3 AND status = 'done'
     ) AS imported`,
    [site.id, usual, ALL_TIME_FROM, withRevenue, WHOLE_SITE],
  );
  const own = calendar.dateOf(first!.at);
  return first!.imported && first!.imported < own ? first!.imported : own;
}
