/** The visit rules of `docs/metrics.md`, applied to one visitor's activity. */
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { PAGEVIEW } from '../log/tables';
import { LONGEST_VISIT, VISIT_GAP, VISITS, type Visit } from './visit';

/** An event or an engagement ping. */
export interface Activity {
  visitor: number;
  at: number;
  event_id: string;
  is_ping: boolean;
  name: string;
  page: string;
  /** Set where one of the site's rules has changed the event. Pages of one group are still different pages to a ping. */
  unmended_page: string | null;
  exit_link: string | null;
  pageview_id: string | null;
  scroll_depth: number | null;
  engagement_time_ms: number | null;
  /** A page view's `ARRIVAL_DIMENSIONS`, as a JSON list. Only a visit's first is ever parsed. */
  arrival: string | null;
}

export interface Engagement {
  pageview_id: string;
  /** Of the page view. */
  at: number;
  scroll_depth: number | null;
  engagement_time_ms: number | null;
}

const isPageview = (activity: Activity): boolean => !activity.is_ping && activity.name === PAGEVIEW;
const inOrder = (a: Activity, b: Activity): number => a.at - b.at || (a.event_id < b.event_id ? -1 : 1);

interface Run {
  events: Activity[];
  start: number;
  end: number;
}

function runsOf(activity: Activity[]): Run[] {
  const runs: Run[] = [];
  for (const each of activity.toSorted(inOrder)) {
    const run = runs.at(-1);
    if (run && each.at - run.end <= VISIT_GAP && each.at - run.start <= LONGEST_VISIT) {
      run.end = each.at;
      if (!each.is_ping) run.events.push(each);
    } else if (!each.is_ping) {
      // A ping lengthens a visit, but starts none.
      runs.push({ events: [each], start: each.at, end: each.at });
    }
  }
  return runs;
}

/** `activity` starts at a visit's start, or at the visitor's. `hasVisited` tells whether a visit lies before it. */
export function splitIntoVisits(activity: Activity[], hasVisited: boolean): Visit[] {
  const visits: Visit[] = [];
  for (const { events, start, end } of runsOf(activity)) {
    const first = events.find(isPageview);
    if (!first) continue;
    const visit: Visit = Object.assign(VISITS.newRow(), {
      visitor: first.visitor,
      started_at: start,
      ended_at: end,
      events: events.length,
      entry_page: first.page,
      exit_page: events.findLast(isPageview)!.page,
      exit_link: events.findLast(({ exit_link }) => exit_link)?.exit_link ?? null,
      visitor_type: hasVisited || visits.length > 0 ? 'returning' : 'new',
    });
    const arrival = JSON.parse(first.arrival!) as (string | null)[];
    ARRIVAL_DIMENSIONS.forEach((dimension, index) => (visit[dimension] = arrival[index] ?? null));
    visits.push(visit);
  }
  return visits;
}

/**
 * As a ping's `pageview_id`: the visitor's latest view of the ping's page. Such a ping tells the time since the one
 * before it. Plausible's tracker gives its page views no ids, and reports in this way.
 */
export const LATEST_VIEW = 'footfall:latest-view';

/** Pings that name their page view, and tell its time so far. */
function resolvePings(activity: Activity[]): Activity[] {
  if (!activity.some(({ pageview_id }) => pageview_id === LATEST_VIEW)) return activity;
  const latest = new Map<string, { id: string; ms: number }>();
  return activity.toSorted(inOrder).map((each) => {
    const page = each.unmended_page ?? each.page;
    if (isPageview(each)) latest.set(page, { id: each.event_id, ms: 0 });
    const view = each.pageview_id === LATEST_VIEW ? latest.get(page) : undefined;
    if (!view) return each;
    view.ms = Math.min(view.ms + (each.engagement_time_ms ?? 0), LONGEST_VISIT);
    return { ...each, pageview_id: view.id, engagement_time_ms: view.ms };
  });
}

const greater = (a: number | null, b: number | null): number | null =>
  a === null || (b !== null && b > a) ? b : a;

/** The deepest scroll and longest time that each page view reported, itself or by pings within a day of it. */
export function engagementOf(activity: Activity[]): Engagement[] {
  const views = new Map<string, Engagement>();
  for (const { event_id, at, scroll_depth, engagement_time_ms } of activity.filter(isPageview)) {
    views.set(event_id, { pageview_id: event_id, at, scroll_depth, engagement_time_ms });
  }
  for (const ping of resolvePings(activity)) {
    const view = ping.pageview_id === null ? undefined : views.get(ping.pageview_id);
    if (!view || Math.abs(ping.at - view.at) > LONGEST_VISIT) continue;
    view.scroll_depth = greater(view.scroll_depth, ping.scroll_depth);
    view.engagement_time_ms = greater(view.engagement_time_ms, ping.engagement_time_ms);
  }
  return [...views.values()].filter((view) => view.scroll_depth !== null || view.engagement_time_ms !== null);
}
