import type { Holdings } from '../../shared/api/privacy';
import type { Sql } from '../database/database';
import type { Person } from '../removal/person';
import { rowsOfPerson } from '../removal/person-rows';
import { ofVisitors } from '../removal/site-tables';

type Counts = Pick<Holdings, 'events' | 'visits' | 'payments' | 'customer_ids'> &
  Record<'first' | 'last', Date | null>;

async function hasRows(sql: Sql, projectId: number, person: Person): Promise<boolean> {
  for (const { table, condition, values } of await rowsOfPerson(sql, projectId, person)) {
    if ((await sql.query(`SELECT FROM ${table} WHERE ${condition} LIMIT 1`, values)).length > 0) return true;
  }
  return false;
}

/** A summary of what is held on a person. */
export async function holdingsOf(sql: Sql, projectId: number, person: Person): Promise<Holdings> {
  const money = 'money_records WHERE project_id = $1 AND order_key = ANY($3)';
  const [counts] = await sql.query<Counts>(
    `SELECT count(*) FILTER (WHERE type = 'event') AS events, min(at) AS first, max(at) AS last,
       coalesce(array_agg(DISTINCT customer) FILTER (WHERE customer <> ''), '{}') AS customer_ids,
       (SELECT count(*) FROM visits WHERE ${ofVisitors('$2')}) AS visits,
       (SELECT count(*) FROM credits WHERE project_id = $1 AND order_key = ANY($3)) AS payments
     FROM (
       SELECT type, at, properties ->> 'user_id' AS customer FROM events WHERE ${ofVisitors('$2')}
       UNION ALL SELECT 'money', at, customer_id FROM ${money}
     ) held`,
    [projectId, person.visitors, person.orders],
  );
  const { first, last, customer_ids, ...rest } = counts!;
  const found = await hasRows(sql, projectId, person);
  return {
    found,
    visitor_ids: found ? person.visitorIds : [],
    customer_ids: found && person.customerIds.length > 0 ? person.customerIds : customer_ids,
    ...rest,
    first_seen_at: first?.toISOString() ?? null,
    last_seen_at: last?.toISOString() ?? null,
  };
}
