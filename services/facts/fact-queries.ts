/**
 * All that a span of time holds, as four queries. The rollups and the Parquet files are both made from these.
 * They take no parameters, since COPY allows none; only numbers are written into them.
 */
import { isSettled } from '../log/stale-marks';
import { PAGEVIEW } from '../log/tables';
import { DAY, type Span } from '../time/span';
import { LONGEST_VISIT, ofVisitor, VISITS } from '../visits/visit';

export interface Action {
  name: string;
  page: string;
  hostname: string;
  properties: Record<string, unknown> | null;
}

/** An event in the span. */
export interface Hit extends Action {
  at: number;
  visitor: number;
  scroll_depth: number | null;
}

/** A sale or refund dated in the span. `visitor` and `started_at` name the visit that earned it, if any. */
export interface Money {
  at: number;
  amount: number;
  currency: string;
  visitor: number | null;
  started_at: number | null;
}

/** Something done in a visit that earned money in the span. It is listed once for each UTC day with such money. */
export interface Touch extends Action {
  at: number;
  visitor: number;
  started_at: number;
}

export interface FactQueries {
  /** The visits that overlap the span or earned money in it. */
  visits: string;
  hits: string;
  money: string;
  touches: string;
}

export interface FactScope {
  /** Leaves out the events whose marks still wait. */
  settledOnly?: boolean;
  /** Only the facts of these visitors, and the money that no visit earned. */
  visitors?: number[];
}

// In these queries, OFFSET 0 keeps each LATERAL an index look-up.
export function factQueries(
  projectId: number,
  span: Span,
  { settledOnly, visitors }: FactScope = {},
): FactQueries {
  const [from, to] = [`from_ms(${span.from})`, `from_ms(${span.to})`];
  const action = 'name, page, hostname, properties';
  const chosen = visitors && `'{${visitors.join()}}'::int[]`;
  const credits = `credits WHERE credits.project_id = ${projectId} AND credits.at >= ${from} AND credits.at < ${to}
    ${chosen ? `AND (visitor IS NULL OR visitor = ANY (${chosen}))` : ''}`;
  const creditedVisit = `${ofVisitor('visits', `${projectId}`, 'credits.visitor')} AND started_at = visit_started_at`;
  const isEvent = `type = 'event' ${settledOnly ? `AND ${isSettled(projectId)}` : ''}`;
  const rowsOf = (table: string, condition: string): string =>
    chosen
      ? `unnest(${chosen}) chosen (number), LATERAL (
           SELECT * FROM ${table} WHERE ${ofVisitor(table, `${projectId}`, 'number')} AND ${condition} OFFSET 0
         ) ${table}`
      : `${table} WHERE project_id = ${projectId} AND ${condition}`;

  return {
    visits: `
      SELECT ${VISITS.select}
      FROM ${rowsOf('visits', `ended_at >= ${from} AND ended_at < from_ms(${span.to + LONGEST_VISIT}) AND started_at < ${to}`)}
      UNION ALL
      SELECT found.* FROM (SELECT DISTINCT visitor, visit_started_at FROM ${credits}) credits, LATERAL (
        SELECT ${VISITS.select} FROM visits WHERE ${creditedVisit} OFFSET 0
      ) found WHERE found.ended_at < ${span.from} OR found.started_at >= ${span.to}`,
    hits: `
      SELECT to_ms(at) AS at, visitor, CASE WHEN name = '${PAGEVIEW}' THEN (
        SELECT scroll_depth FROM page_engagement WHERE project_id = ${projectId} AND pageview_id = events.event_id
      ) END AS scroll_depth, ${action}, event_id
      FROM ${rowsOf('events', `${isEvent} AND at >= ${from} AND at < ${to}`)}`,
    money: `SELECT to_ms(at) AS at, amount, currency, visitor, to_ms(visit_started_at) AS started_at FROM ${credits}`,
    touches: `
      SELECT credits.at, visitor, to_ms(visit_started_at) AS started_at, done.* FROM (
          SELECT min(to_ms(at)) AS at, visitor, visit_started_at FROM ${credits}
          GROUP BY visitor, visit_started_at, to_ms(at) / ${DAY}
        ) credits,
        LATERAL (SELECT ended_at FROM visits WHERE ${creditedVisit} OFFSET 0) visit,
        LATERAL (
          SELECT DISTINCT ${action} FROM events WHERE ${ofVisitor('events', `${projectId}`, 'credits.visitor')}
            AND events.at BETWEEN visit_started_at AND ended_at AND ${isEvent}
        ) done`,
  };
}
