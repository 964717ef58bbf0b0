/** The pages that visits saw before and after one page. Each visit counts once, around its first view of that page. */
import type { PathNode, Paths } from '../../shared/api/journeys';
import type { Query } from '../reports/query';
import { IS_VIEW } from '../reports/scan/conditions';
import { within, type Facts } from '../reports/scan/facts';
import { EVENT_PLACE } from '../reports/scan/order';
import { Picks } from '../reports/scan/picks';
import type { Statement } from '../reports/scan/scan';
import { widened } from '../time/span';
import { LONGEST_VISIT } from '../visits/visit';
import type { PathParams } from './params';

/** Stands for the rarer pages. Every real page starts with a slash. */
const OTHER = 'other';

/** Visits that had the page `far` at a position, and `near` one position closer to 0. `null` is no page. */
export interface Hop {
  position: number;
  near: string | null;
  far: string | null;
  visits: number;
}

export function pathHops(query: Query, facts: Facts, { page, before, after, limit }: PathParams): Statement {
  const picks = new Picks(query, facts);
  const inRange = within(query.range);
  const first = page ? -before : 0;
  const positions = Array.from({ length: after - first + 1 }, (_, index) => first + index);
  const column = (position: number): string => `"page ${position}"`;
  const around = positions.map((position) => {
    const shifted = `${position < 0 ? 'lag' : 'lead'}(page, ${Math.abs(position)}) OVER visit`;
    return `${position === 0 ? 'page' : shifted} AS ${column(position)}`;
  });
  const hops = positions.map((position) => {
    const near = position === 0 ? 'NULL' : column(position - Math.sign(position));
    return `SELECT ${position} AS position, ${near}::VARCHAR AS near, ${column(position)} AS far, visits
      FROM trails WHERE ${position === 0 ? 'true' : `${near} IS NOT NULL`}`;
  });
  const isChosen = page
    ? picks.conditions.matches({ dimension: 'page', operator: 'is', values: [page] })
    : 'previous IS NULL';
  const isView = `${IS_VIEW} AND visit IS NOT NULL`;
  const shown = (side: string): string =>
    `CASE WHEN ${side} IS NOT NULL THEN coalesce(${side}_top.page, '${OTHER}') END`;

  const sql = `
    WITH views AS (
      SELECT visitor, started_at, time, page, ${EVENT_PLACE} AS place
      FROM ${facts.events(widened(query.range, LONGEST_VISIT))}
      ${page ? `SEMI JOIN (FROM ${facts.events(query.range)} WHERE ${isView} AND ${isChosen}) USING (visitor, started_at)` : ''}
      WHERE ${isView} AND ${picks.holdFor('events')}
    ),
    -- A page that is viewed again at once is a reload, and no move.
    moves AS (
      SELECT *, lag(page) OVER (PARTITION BY visitor, started_at ORDER BY place) AS previous FROM views
      QUALIFY previous IS DISTINCT FROM page
    ),
    trails AS MATERIALIZED (
      SELECT ${positions.map(column).join()}, count(*) AS visits FROM (
        SELECT ${around.join()}, ${isChosen} AND ${inRange} AS is_chosen,
          count(*) FILTER (${isChosen} AND ${inRange}) OVER (visit ROWS UNBOUNDED PRECEDING) AS so_far
        FROM moves WINDOW visit AS (PARTITION BY visitor, started_at ORDER BY place)
      ) WHERE is_chosen AND so_far = 1 GROUP BY ALL
    ),
    hops AS MATERIALIZED (${hops.join(' UNION ALL ')}),
    top AS MATERIALIZED (
      SELECT position, far AS page FROM hops WHERE far IS NOT NULL GROUP BY position, far
      QUALIFY row_number() OVER (PARTITION BY position ORDER BY sum(visits) DESC, far) <= ${limit}
    )
    SELECT hops.position, ${shown('near')} AS near, ${shown('far')} AS far, sum(visits)::DOUBLE AS visits FROM hops
    LEFT JOIN top far_top ON far_top.position = hops.position AND far_top.page = far
    LEFT JOIN top near_top ON near_top.position = hops.position - sign(hops.position) AND near_top.page = near
    GROUP BY 1, 2, 3`;
  return picks.statement(sql);
}

const TYPE_ORDER: PathNode['type'][] = ['page', 'other', 'entry', 'exit'];

function nodeAt(position: number, page: string | null): PathNode {
  if (page === null) return { position, type: position < 0 ? 'entry' : 'exit', page, visits: 0 };
  return page === OTHER
    ? { position, type: 'other', page: null, visits: 0 }
    : { position, type: 'page', page, visits: 0 };
}

const inOrder = (a: PathNode, b: PathNode): number =>
  a.position - b.position ||
  TYPE_ORDER.indexOf(a.type) - TYPE_ORDER.indexOf(b.type) ||
  b.visits - a.visits ||
  (a.page! < b.page! ? -1 : 1);

export function flowOf(hops: Hop[]): Pick<Paths, 'visits' | 'nodes' | 'links'> {
  const keyOf = (position: number, page: string | null): string => JSON.stringify([position, page]);
  const byKey = new Map<string, PathNode>();
  for (const { position, far, visits } of hops) {
    const node = byKey.get(keyOf(position, far)) ?? nodeAt(position, far);
    node.visits += visits;
    byKey.set(keyOf(position, far), node);
  }
  const nodes = [...byKey.values()].sort(inOrder);
  const indexOf = (position: number, page: string | null): number =>
    nodes.indexOf(byKey.get(keyOf(position, page))!);

  const links = hops
    .filter(({ position }) => position !== 0)
    .map(({ position, near, far, visits }) => {
      const [inner, outer] = [indexOf(position - Math.sign(position), near), indexOf(position, far)];
      return position < 0
        ? { source: outer, target: inner, visits }
        : { source: inner, target: outer, visits };
    })
    .sort((a, b) => a.source - b.source || a.target - b.target);
  const visits = nodes.reduce((sum, node) => sum + (node.position === 0 ? node.visits : 0), 0);
  return { visits, nodes, links };
}
