/** The facts that a funnel walks over, each marked with the steps that it could be. */
import { isPropertyDimension, scopeOf, VISIT_DIMENSIONS, type Dimension } from '../../shared/catalogue';
import type { FunnelDefinition, FunnelStep } from '../../shared/funnels';
import { LIMITS } from '../../shared/limits';
import type { Query } from '../reports/query';
import { allOf, anyOf, IS_VIEW, isNegative, type Conditions } from '../reports/scan/conditions';
import type { Facts } from '../reports/scan/facts';
import { AFTER_EVENTS, EVENT_RANK } from '../reports/scan/order';
import type { Picks } from '../reports/scan/picks';
import { widened } from '../time/span';
import { LONGEST_VISIT, VISIT_GAP } from '../visits/visit';

export interface FunnelQuery extends Query, FunnelDefinition {
  split?: Dimension;
}

/** Whether any event may carry the split's value, and not only the one that enters the funnel. */
export const isSent = (split: Dimension): boolean => split === 'goal' || isPropertyDimension(split);

export function splitValue(conditions: Conditions, split: Dimension): string {
  if (split !== 'goal') return conditions.valueOf(split);
  return `list_filter(${conditions.goalsMet()}, lambda met: met IS NOT NULL)[1].value`;
}

/** A step that names a page, and nothing of an event, means a view of that page. */
function meansView({ filters }: FunnelStep): boolean {
  const namesEvent = filters.some(({ dimension }) => dimension === 'event_name' || dimension === 'goal');
  return filters.some(({ dimension }) => scopeOf(dimension) === 'pageview') && !namesEvent;
}

const passes = (conditions: Conditions, { filters }: FunnelStep): string =>
  allOf(filters.map((filter) => conditions.passes(filter)));

const namesGoal = ({ filters }: FunnelStep): boolean =>
  filters.some((filter) => filter.dimension === 'goal' && !isNegative(filter));

interface Source {
  table: 'events' | 'stays' | 'money';
  rows: string;
  time: string;
  rank: string;
  visit: string;
  conditions: Conditions;
  /** `undefined` where no row of this source can be that step. */
  takes: (step: FunnelStep) => string | undefined;
}

/** Page views and other events lie apart in the files, and most steps can only be one or the other. */
function events({ range, steps, split }: FunnelQuery, facts: Facts, all: Conditions): Source[] {
  const named = steps.flatMap(({ filters }) => filters.map(({ dimension }) => dimension));
  const table = facts.events(range, split ? [...named, split] : named);
  return [true, false].map((areViews) => {
    const conditions = areViews ? all.on('views') : all;
    return {
      table: 'events',
      rows: `FROM ${table} WHERE ${areViews ? '' : 'NOT'} ${IS_VIEW}`,
      time: 'time',
      rank: EVENT_RANK,
      visit: 'started_at',
      conditions,
      takes: (step) =>
        step.payment || (meansView(step) && !areViews) ? undefined : passes(conditions, step),
    };
  });
}

function payments({ range, window }: FunnelQuery, facts: Facts, conditions: Conditions): Source {
  const ranked = `SELECT *, row_number() OVER (PARTITION BY visitor, time ORDER BY started_at) AS rank
    FROM ${facts.money(range)} WHERE amount > 0 AND visitor IS NOT NULL`;
  // `started_at` is the visit that earned a payment, which need not be the one in which it was made.
  const placed = `
    SELECT paid.*, CASE WHEN paid.time <= latest.ended_at + ${VISIT_GAP} THEN latest.started_at END AS made_in
    FROM (${ranked}) paid
    ASOF LEFT JOIN (SELECT visitor, started_at, ended_at FROM ${facts.visits(widened(range, LONGEST_VISIT))}) latest
      ON paid.visitor = latest.visitor AND paid.time >= latest.started_at`;
  return {
    table: 'money',
    rows: window === 'visit' ? placed : ranked,
    time: 'time',
    rank: `${AFTER_EVENTS + LIMITS.goalsPerSite} + rank`,
    visit: window === 'visit' ? 'made_in' : 'started_at',
    conditions,
    takes: ({ payment }) => (payment ? 'true' : undefined),
  };
}

/** A duration goal is met at the moment when a visit has lasted that long. */
function durations({ goals, range }: FunnelQuery, facts: Facts, all: Conditions): Source[] {
  return goals.flatMap((goal, index) => {
    if (goal.type !== 'duration') return [];
    const conditions = all.withGoals([goal]).on('visits');
    const delay = Math.ceil(goal.minMs);
    return {
      table: 'stays',
      rows: `FROM ${facts.visits({ from: range.from - delay, to: range.to - delay })}`,
      time: `time + ${delay}`,
      rank: `${AFTER_EVENTS + index}`,
      visit: 'started_at',
      conditions,
      takes: (step) => (namesGoal(step) ? passes(conditions, step) : undefined),
    };
  });
}

function marked({ split, steps, order }: FunnelQuery, picks: Picks, source: Source): string {
  const { table, rows, time, rank, visit, conditions, takes } = source;
  const taken = steps.map((step) => takes(step) ?? 'false');
  const marks = taken.map(
    (test, index) =>
      `CASE WHEN ${test} ${index === 0 ? `AND ${picks.holdFor(table)}` : ''} THEN ${1 << index} ELSE 0 END`,
  );
  const isKnown =
    split &&
    (table === 'events' ||
      (VISIT_DIMENSIONS as string[]).includes(split) ||
      (isSent(split) && table === 'stays'));
  return `
    SELECT visitor, ${visit} AS visit, ${time} AS time, ${rank} AS rank, ${marks.join(' + ')} AS marks,
      (${isKnown ? splitValue(conditions, split) : 'NULL'})::VARCHAR AS value
    FROM (${rows}) ${table === 'events' && order === 'strict' ? '' : `WHERE ${anyOf(taken)}`}`;
}

/**
 * A row for each event, payment and met duration goal that matters. Bit n of `marks` says that it can be step n,
 * from 0. A first step has to be in a visit that the filters pick.
 */
export function markedFacts(query: FunnelQuery, picks: Picks): string {
  const { facts, conditions } = picks;
  const sources = [
    ...events(query, facts, conditions),
    ...(query.steps.some(({ payment }) => payment) ? [payments(query, facts, conditions)] : []),
    ...(query.steps.some(namesGoal) ? durations(query, facts, conditions) : []),
  ];
  return `(${sources.map((source) => marked(query, picks, source)).join(' UNION ALL ')})`;
}

/** The marked facts by which visitors enter. */
export const entriesOf = (query: FunnelQuery, picks: Picks): string =>
  `(FROM ${markedFacts({ ...query, steps: query.steps.slice(0, 1), order: 'loose' }, picks)} WHERE marks = 1)`;
