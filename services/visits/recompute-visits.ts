/** Derives the visits of stale visitors from the log again, and marks the quarters that change with them. */
import { ARRIVAL_DIMENSIONS, VISIT_DIMENSIONS } from '../../shared/catalogue';
import { LIMITS } from '../../shared/limits';
import type { Transaction } from '../database/database';
import type { Stale } from '../log/stale-marks';
import { OUTBOUND_LINK, PAGEVIEW } from '../log/tables';
import { engagementOf, splitIntoVisits, type Activity, type Engagement } from './split';
import { byVisitor, LONGEST_VISIT, ofVisitor, VISITS, type Visit } from './visit';

// In this file's queries, OFFSET 0 keeps the planner from trading an index look-up per visitor for one big scan.

/** For each visitor, the start of their earliest visit that is new, gone or changed, or that may hold a new event. */
export type ChangedVisits = Map<number, number>;

export async function recomputeVisits(
  tx: Transaction,
  projectId: number,
  stale: Stale,
): Promise<ChangedVisits> {
  const { wanted, removed, added, engagement } = await visitChanges(tx, projectId, stale);
  await deleteVisits(tx, projectId, removed);
  await VISITS.insert(tx, projectId, added);
  markChanges(stale, removed, added);
  for (const { at } of await raiseEngagement(tx, projectId, engagement)) stale.addInstant(at);

  const changed: ChangedVisits = new Map();
  const reached = wanted.filter(({ visitor, ended_at }) => ended_at >= stale.visitors.get(visitor)!.since);
  for (const { visitor, started_at } of [...removed, ...added, ...reached])
    changed.set(visitor, Math.min(started_at, changed.get(visitor) ?? started_at));
  return changed;
}

/**
 * How the stored visits differ from those of the log, and what the log says of engagement. It writes nothing.
 *
 * A visit's start depends only on what came before it. So the work restarts at an anchor: the last visit that
 * began a day or more before the new events. The day lets pings and their page views find each other.
 */
export async function visitChanges(
  tx: Transaction,
  projectId: number,
  stale: Stale,
): Promise<Record<'wanted' | 'removed' | 'added', Visit[]> & { engagement: Engagement[] }> {
  if (stale.visitors.size === 0) return { wanted: [], removed: [], added: [], engagement: [] };
  const visitors = [...stale.visitors.keys()];
  const marks = [...stale.visitors.values()];
  const latestAnchors = marks.map(({ since }) => since - LONGEST_VISIT);
  const stored = await visitsFromAnchors(tx, projectId, visitors, latestAnchors);

  const storedOf = byVisitor(stored);
  const anchors = visitors.map((visitor, index) => {
    const first = storedOf.get(visitor)?.[0];
    return first && first.started_at <= latestAnchors[index]! ? first : undefined;
  });
  const starts = anchors.map(
    (anchor, index) =>
      anchor?.started_at ??
      Math.min(marks[index]!.first, storedOf.get(visitors[index]!)?.[0]?.started_at ?? Infinity),
  );
  const activityOf = byVisitor(await activitySince(tx, projectId, visitors, starts));

  const wanted = visitors.flatMap((visitor, index) =>
    splitIntoVisits(activityOf.get(visitor) ?? [], anchors[index]?.visitor_type === 'returning'),
  );
  return {
    wanted,
    ...VISITS.difference(stored, wanted, ({ started_at }) => started_at),
    engagement: [...activityOf.values()].flatMap(engagementOf),
  };
}

/** A visit that only grew changes its first quarter, where its length counts, and its new ones. */
function markChanges(stale: Stale, removed: Visit[], added: Visit[]): void {
  const keyOf = ({ visitor, started_at }: Visit): string => `${visitor} ${started_at}`;
  const before = new Map(removed.map((visit) => [keyOf(visit), visit]));
  for (const visit of added) {
    const old = before.get(keyOf(visit));
    const onlyGrew =
      old && old.ended_at <= visit.ended_at && VISIT_DIMENSIONS.every((name) => old[name] === visit[name]);
    if (onlyGrew) before.delete(keyOf(visit));
    stale.addInstant(visit.started_at);
    stale.addInstants(onlyGrew ? old.ended_at : visit.started_at, visit.ended_at);
  }
  for (const visit of before.values()) stale.addInstants(visit.started_at, visit.ended_at);
}

function visitsFromAnchors(
  tx: Transaction,
  projectId: number,
  visitors: number[],
  latest: number[],
): Promise<Visit[]> {
  const own = ofVisitor('visits', '$1', 'asked.visitor');
  return tx.query<Visit>(
    `SELECT found.* FROM unnest($2::int[], $3::bigint[]) asked (visitor, latest), LATERAL (
       SELECT ${VISITS.select} FROM visits
       WHERE ${own} AND started_at >= coalesce(
         (SELECT started_at FROM visits WHERE ${own} AND started_at <= from_ms(latest) ORDER BY 1 DESC LIMIT 1),
         '-infinity'
       ) OFFSET 0
     ) found ORDER BY started_at`,
    [projectId, visitors, latest],
  );
}

function activitySince(
  tx: Transaction,
  projectId: number,
  visitors: number[],
  since: number[],
): Promise<Activity[]> {
  return tx.query<Activity>(
    `SELECT found.* FROM unnest($2::int[], $3::bigint[]) asked (visitor, since), LATERAL (
       SELECT visitor, to_ms(at) AS at, event_id, type = 'engagement' AS is_ping, name, page, pageview_id,
         unmended ->> 'page' AS unmended_page,
         CASE WHEN name = '${OUTBOUND_LINK}' THEN left(properties ->> 'url', ${LIMITS.pageLength}) END AS exit_link,
         scroll_depth, engagement_time_ms,
         CASE WHEN name = '${PAGEVIEW}' THEN to_json(ARRAY[${ARRIVAL_DIMENSIONS.join()}])::text END AS arrival
       FROM events WHERE ${ofVisitor('events', '$1', 'asked.visitor')} AND at >= from_ms(since) AND type <> 'identify'
       OFFSET 0
     ) found`,
    [projectId, visitors, since],
  );
}

async function deleteVisits(tx: Transaction, projectId: number, visits: Visit[]): Promise<void> {
  if (visits.length === 0) return;
  await tx.query(
    `DELETE FROM visits WHERE ctid = ANY (ARRAY(
       SELECT (SELECT ctid FROM visits WHERE ${ofVisitor('visits', '$1', 'asked.visitor')} AND started_at = from_ms(at))
       FROM unnest($2::int[], $3::bigint[]) asked (visitor, at)
     ))`,
    [projectId, visits.map(({ visitor }) => visitor), visits.map(({ started_at }) => started_at)],
  );
}

/** Keeps the greater of the stored and the new values, and returns the page views that gained. */
async function raiseEngagement(
  tx: Transaction,
  projectId: number,
  views: Engagement[],
): Promise<Engagement[]> {
  if (views.length === 0) return [];
  const raised = `(greatest(old.scroll_depth, excluded.scroll_depth),
    greatest(old.engagement_time_ms, excluded.engagement_time_ms))`;
  const rows = await tx.query<{ pageview_id: string }>(
    `INSERT INTO page_engagement AS old (project_id, pageview_id, scroll_depth, engagement_time_ms, at)
     SELECT $1, unnest($2::text[]), unnest($3::smallint[]), unnest($4::int[]), from_ms(unnest($5::bigint[]))
     ON CONFLICT (project_id, pageview_id) DO UPDATE SET (scroll_depth, engagement_time_ms) = ${raised}
     WHERE (old.scroll_depth, old.engagement_time_ms) IS DISTINCT FROM ${raised}
     RETURNING pageview_id`,
    [
      projectId,
      views.map((view) => view.pageview_id),
      views.map((view) => view.scroll_depth),
      views.map((view) => view.engagement_time_ms),
      views.map((view) => view.at),
    ],
  );
  const ids = new Set(rows.map(({ pageview_id }) => pageview_id));
  return views.filter(({ pageview_id }) => ids.has(pageview_id));
}
