/** Visitors grouped by the week or month of their first visit, and followed through the later ones. */
import type { Cohort } from '../../shared/api/journeys';
import { ratio } from '../../shared/catalogue';
import { MOST_COHORTS, type CohortPeriod } from '../../shared/funnels';
import { Problem } from '../http/problem';
import { toMajor } from '../money/money';
import { rounded } from '../reports/metrics';
import type { Query } from '../reports/query';
import type { Facts } from '../reports/scan/facts';
import { Picks } from '../reports/scan/picks';
import type { Statement } from '../reports/scan/scan';
import { spanIndex } from '../reports/scan/span-index';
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
export function cohortCells(query: Query, facts: Facts, periods: Span[]): Statement {
  const picks = new Picks(query, facts);
  const index = spanIndex(periods);
  const sql = `
    WITH members AS (
      SELECT visitor, min(${index}) AS cohort FROM ${picks.visits()} WHERE visitor_type = 'new' GROUP BY visitor
    ),
    activity AS (
      SELECT visitor, ${index} AS period, bool_or(amount IS NULL) AS came, bool_or(amount > 0) AS paid,
        sum(amount) FILTER (${picks.conditions.inCurrency()}) AS revenue
      FROM (
        SELECT visitor, time, amount, currency FROM ${facts.money(query.range)}
        UNION ALL SELECT visitor, time, NULL, NULL FROM ${facts.visits(query.range)}
      ) GROUP BY 1, 2
    )
    SELECT cohort, period, count(*) FILTER (came)::DOUBLE AS visitors, count(*) FILTER (paid)::DOUBLE AS customers,
      coalesce(sum(revenue), 0)::DOUBLE AS revenue
    FROM members JOIN activity USING (visitor) GROUP BY cohort, period`;
  return picks.statement(sql);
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
