/** Visitors grouped by the week or month of their first visit, and followed through the later ones. */
import type { Cohort } from '../../shared/api/journeys';
import { ratio } from '../../shared/catalogue';
import { MOST_COHORTS, type CohortPeriod } from '../../shared/funnels';
import { Problem } from '../http/problem';
import { toMajor } from '../money/money';
import { rounded } from '../reports/metrics';
import type { Query } from '../reports/query';
import { Conditions, inRange, IS_MONEY, IS_VISIT } from '../reports/scan/conditions';
import { spanIndex, type Statement } from '../reports/scan/statements';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import type { Span } from '../time/span';

/** What one cohort did in one period. Both are indexes into the periods. Money is in minor units. */
export interface Cell {
  cohort: number;
  period: number;
  visitors: number;
  customers: number;
  revenue: number;
}

/** The whole weeks or months that the range touches, and that have begun. */
export function periodsOf({ site, range }: Query, period: CohortPeriod, now: number): Span[] {
  const periods: Span[] = [];
  for (const bucket of new Calendar(site.timezone).buckets(period, range)) {
    if (bucket.from > now) break;
    if (periods.push(bucket) > MOST_COHORTS)
      throw Problem.field('period', `gives more than ${MOST_COHORTS} cohorts over this range`);
  }
  return periods;
}

/** Filters pick the first visit. Any later visit is a return. */
export function cohortCells(query: Query, facts: string, periods: Span[]): Statement {
  const conditions = new Conditions(query);
  const index = spanIndex(periods);
  const sql = `
    WITH facts AS NOT MATERIALIZED (${facts}),
    members AS (
      SELECT visitor, min(${index}) AS cohort FROM facts fact
      WHERE ${IS_VISIT} AND visitor_type = 'new' AND ${inRange(query)} AND ${conditions.picks()} GROUP BY visitor
    ),
    activity AS (
      SELECT visitor, ${index} AS period, bool_or(${IS_VISIT}) AS came, bool_or(amount > 0) AS paid,
        sum(amount) FILTER (${conditions.inCurrency()}) AS revenue
      FROM facts WHERE (${IS_VISIT} OR ${IS_MONEY}) AND ${inRange(query)} GROUP BY 1, 2
    )
    SELECT cohort, period, count(*) FILTER (came)::DOUBLE AS visitors, count(*) FILTER (paid)::DOUBLE AS customers,
      coalesce(sum(revenue), 0)::DOUBLE AS revenue
    FROM members JOIN activity USING (visitor) GROUP BY cohort, period`;
  return { sql, values: conditions.values };
}

export function cohortsOf(
  { timezone, currency }: Site,
  periods: Span[],
  cells: Cell[],
  now: number,
): Cohort[] {
  const calendar = new Calendar(timezone);
  const cellAt = new Map(cells.map((cell) => [`${cell.cohort} ${cell.period}`, cell]));
  return periods.map(({ from }, cohort) => {
    const size = cellAt.get(`${cohort} ${cohort}`)?.visitors ?? 0;
    let earned = 0;
    return {
      date: calendar.format(from),
      visitors: size,
      periods: periods.slice(cohort).map(({ to }, age) => {
        const { visitors = 0, customers = 0, revenue = 0 } = cellAt.get(`${cohort} ${cohort + age}`) ?? {};
        earned += revenue;
        return {
          visitors,
          rate: rounded(100 * ratio(visitors, size)),
          customers,
          revenue: toMajor(revenue, currency),
          cumulative_revenue: toMajor(earned, currency),
          complete: to <= now,
        };
      }),
    };
  });
}
