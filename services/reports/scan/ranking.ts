/**
 * Ranks a dimension's values with DuckDB. Counting every value's distinct visitors is slow, but a value's rows
 * bound them. So only the values that could make the page are counted, and all only if that leaves a doubt.
 */
import { scopeOf } from '../../../shared/catalogue';
import { foldedSql } from '../case-folding';
import type { Query, Ranked, RankedRow, Ranking } from '../query';
import { IS_VIEW, type Conditions } from './conditions';
import { hasDurationGoal, Picks } from './picks';
import type { Scan } from './scan';

interface Page extends Pick<Ranked, 'rows' | 'totalRows'> {
  /** The query's visitors, if they were counted on the way. */
  allVisitors?: number;
}

/** With more, it is quicker to count every value. */
const MOST_CANDIDATES = 250;

/** The rows that count for an event's dimension, once for each of their values. */
function valued(
  { dimension, eventName }: Ranking,
  conditions: Conditions,
  rows: string,
  kept: string,
): string {
  const views = `(${IS_VIEW} IS TRUE)::INTEGER AS views`;
  // A goal's row shows all that met it in the picked visits, as `conversions` does.
  if (dimension === 'goal') {
    return `SELECT met.value, ${kept}, views, met.worth
      FROM (SELECT ${kept}, ${views}, unnest(${conditions.goalsMet()}) AS met FROM ${rows}) WHERE met IS NOT NULL`;
  }
  const value = conditions.valueOf(dimension);
  const counts =
    scopeOf(dimension) === 'event'
      ? `${value} IS NOT NULL AND (NOT ${IS_VIEW} OR ${conditions.isCountedView()})`
      : conditions.isCountedView();
  return `SELECT ${value} AS value, ${kept}, ${views}, 0 AS worth FROM ${rows}
    WHERE ${counts} ${eventName ? `AND name = ${conditions.bind(eventName)}` : ''}`;
}

/** Rows of `value`, `visitor`, `views` and `worth`. */
function counted(query: Query, picks: Picks, ranking: Ranking): string {
  const { dimension } = ranking;
  if (scopeOf(dimension) !== 'event')
    return `SELECT ${dimension} AS value, visitor, views, 0 AS worth FROM ${picks.views([query.range], dimension)}`;
  const events = valued(ranking, picks.conditions, picks.events(), 'visitor');
  if (dimension !== 'goal' || !hasDurationGoal(query)) return events;
  return `${events} UNION ALL ${valued(ranking, picks.conditions.on('visits'), picks.visits(), 'visitor')}`;
}

/** Rows of `value` and `amount`. A sale counts once for each distinct value that its visit touched. */
function earned(query: Query, picks: Picks, ranking: Ranking): string {
  const money = `${picks.money()} WHERE started_at IS NOT NULL`;
  if (!['event', 'pageview'].includes(scopeOf(ranking.dimension)))
    return `SELECT ${ranking.dimension} AS value, amount FROM ${money}`;
  const touched = valued(ranking, picks.conditions.on('touches'), picks.facts.touches(query.range), 'slot');
  return `SELECT value, any_value(amount) AS amount
    FROM (${touched}) JOIN (SELECT slot, sum(amount) AS amount FROM ${money} GROUP BY slot) USING (slot)
    GROUP BY slot, value`;
}

/** A page of the values. Unless `isExact`, their `visitors` are upper bounds. */
async function tally(scan: Scan, query: Query, ranking: Ranking, isExact: boolean): Promise<Page> {
  const { dimension, sort, order, limit, offset, search, findsNull = false } = ranking;
  const picks = new Picks(query, scan.facts);
  const found = search
    ? `WHERE coalesce(contains(${foldedSql('value')}, ${picks.conditions.bind(search)}), ${findsNull})`
    : '';
  const ordering = `${sort} ${order} NULLS LAST, value NULLS LAST`;
  const figures = ['visitors', 'pageviews', 'events_count', 'revenue', 'worth'].map(
    (name) => `coalesce(sum(${name}), 0)::DOUBLE AS ${name}`,
  );
  const ofEvents =
    scopeOf(dimension) === 'event'
      ? 'count(*) AS events_count, sum(worth) AS worth'
      : '0 AS events_count, 0 AS worth';
  const [page] = await scan.rows<{ total: number; rows: RankedRow[] | null }>(
    picks.statement(`
      WITH ranked AS MATERIALIZED (
        FROM (
          SELECT value, ${figures.join()} FROM (
            SELECT value, count(${isExact ? 'DISTINCT visitor' : '*'}) AS visitors, sum(views) AS pageviews, ${ofEvents}
            FROM (${counted(query, picks, ranking)}) ${found} GROUP BY value
            UNION ALL BY NAME
            SELECT value, sum(amount) AS revenue FROM (${earned(query, picks, ranking)}) ${found} GROUP BY value
          ) GROUP BY value
        ) ${ranking.visitedOnly ? 'WHERE visitors > 0' : ''}
      )
      SELECT (SELECT count(*)::DOUBLE FROM ranked) AS total,
        (SELECT list(page ORDER BY ${ordering}) FROM (FROM ranked ORDER BY ${ordering} LIMIT ${limit} OFFSET ${offset}) page) AS rows`),
  );
  return { rows: page!.rows ?? [], totalRows: page!.total };
}

/** The rows with their true visitors, the most visited first. Rows that have none keep their order. */
async function withVisitors(
  scan: Scan,
  query: Query,
  ranking: Ranking,
  rows: RankedRow[],
): Promise<Omit<Page, 'totalRows'>> {
  const visited = rows.filter(({ visitors }) => visitors > 0);
  if (visited.length === 0) return { rows };
  const picks = new Picks(query, scan.facts);
  const asked = visited.map(
    ({ value }, index) => `(${index}, ${value === null ? 'NULL::VARCHAR' : picks.conditions.bind(value)})`,
  );
  // Every page view has one value of such a dimension, so the same pass can count all visitors.
  const countsAll = scopeOf(ranking.dimension) !== 'event';
  // A join is quicker than a list of values in WHERE.
  const placed = `(${counted(query, picks, ranking)})
    ${countsAll ? 'LEFT' : ''} JOIN asked ON value IS NOT DISTINCT FROM text`;
  const counts = await scan.rows<{ place: number | null; is_all: boolean; visitors: number }>(
    picks.statement(`
      WITH asked (place, text) AS NOT MATERIALIZED (VALUES ${asked.join()})
      SELECT place, is_all, visitors::DOUBLE AS visitors
      FROM (${scan.facts.visitorsBy('place', visited.length + 1, placed)}) LEFT JOIN asked USING (place)
      ORDER BY visitors DESC, text NULLS LAST`),
  );
  return {
    rows: [
      ...counts.flatMap(({ place, visitors }) => (place === null ? [] : { ...visited[place]!, visitors })),
      ...rows.filter(({ visitors }) => visitors === 0),
    ],
    allVisitors: countsAll ? counts.find(({ is_all }) => is_all)!.visitors : undefined,
  };
}

async function mostVisited(scan: Scan, query: Query, ranking: Ranking): Promise<Page | undefined> {
  const end = ranking.offset + ranking.limit;
  const candidates = 2 * end + 10;
  if (ranking.order === 'asc' || candidates > MOST_CANDIDATES) return undefined;
  const bounded = await tally(scan, query, { ...ranking, offset: 0, limit: candidates + 1 }, false);
  // Each candidate costs a set, and one with under half the rows of the page's last seldom has more visitors.
  const least = (bounded.rows[end - 1]?.visitors ?? 0) / 2;
  const likely = bounded.rows.filter(({ visitors }) => visitors >= least).length;
  for (const count of new Set([Math.min(likely, candidates), candidates])) {
    const { rows, allVisitors } = await withVisitors(scan, query, ranking, bounded.rows.slice(0, count));
    const runnerUp = bounded.rows[count];
    if (!runnerUp || runnerUp.visitors < rows[end - 1]!.visitors)
      return { ...bounded, allVisitors, rows: rows.slice(ranking.offset, end) };
  }
  return undefined;
}

async function byOtherFigure(scan: Scan, query: Query, ranking: Ranking): Promise<Page | undefined> {
  if (ranking.limit > MOST_CANDIDATES) return undefined;
  const bounded = await tally(scan, query, ranking, false);
  const { rows, allVisitors } = await withVisitors(scan, query, ranking, bounded.rows);
  const exact = new Map(rows.map((row) => [row.value, row]));
  return { ...bounded, allVisitors, rows: bounded.rows.map(({ value }) => exact.get(value)!) };
}

export async function rankValues(scan: Scan, query: Query, ranking: Ranking): Promise<Page> {
  const shortCut = ranking.sort === 'visitors' ? mostVisited : byOtherFigure;
  return (await shortCut(scan, query, ranking)) ?? tally(scan, query, ranking, true);
}
