/** The DuckDB statements behind the summary and the series. */
import type { Totals } from '../../../shared/catalogue';
import type { Span } from '../../time/span';
import type { Query } from '../query';
import { IS_VIEW } from './conditions';
import type { Facts } from './facts';
import { hasDurationGoal, Picks } from './picks';
import type { Statement } from './scan';
import { spanIndex } from './span-index';

/** Some of the totals, as aggregates over one kind of rows. */
interface Share {
  /** Lazy, since a value that is bound must also be used. */
  rows: () => string;
  aggregates: Partial<Record<keyof Totals | 'other_events', string>>;
}

/** The events that are no page views, and whatever converts. Visits meet duration goals. */
function actions(query: Query, picks: Picks): string {
  const { conditions } = picks;
  const converting = (rows: string): string => `SELECT time, visitor, false, true FROM ${rows}`;
  const selects = [
    `SELECT time, visitor, true AS is_other, ${conditions.converts()} AS converts
     FROM ${picks.events()} WHERE NOT ${IS_VIEW}`,
    converting(`${picks.events()} WHERE ${IS_VIEW} AND ${conditions.on('views').converts()}`),
  ];
  if (hasDurationGoal(query))
    selects.push(converting(`${picks.visits()} WHERE ${conditions.on('visits').converts()}`));
  return `(${selects.join(' UNION ALL ')})`;
}

function sharesOf(query: Query, picks: Picks, spans: Span[]): Share[] {
  const visitors = (visitor?: string): string => picks.facts.countVisitors(spans.length, visitor);
  return [
    {
      rows: () => picks.views(spans),
      aggregates: {
        visitors: visitors(),
        pageviews: 'sum(views)',
        scroll_sum: 'sum(scroll_sum)',
        scroll_count: 'sum(scroll_count)',
      },
    },
    {
      rows: () => picks.visits(),
      aggregates: { visits: 'count(*)', bounces: 'sum(bounced::INTEGER)', visit_ms: 'sum(length)' },
    },
    {
      rows: () => actions(query, picks),
      aggregates: {
        other_events: 'sum(is_other::INTEGER)',
        conversions: 'sum(converts::INTEGER)',
        converting_visitors: visitors('CASE WHEN converts THEN visitor END'),
      },
    },
    {
      rows: () => picks.money(),
      aggregates: {
        revenue: 'sum(amount)',
        unattributed_revenue: 'sum(CASE WHEN started_at IS NULL THEN amount END)',
      },
    },
  ];
}

/** A row for each span that has facts, with its index as `span`. It has all totals, or those named. */
export function totalsOf(query: Query, facts: Facts, spans: Span[], names?: (keyof Totals)[]): Statement {
  const picks = new Picks(query, facts);
  const selects: string[] = [];
  const columns: string[] = [];
  // DuckDB is quicker with no groups than with one.
  const bySpan = spans.length > 1 ? 'GROUP BY 1' : '';
  for (const { rows, aggregates } of sharesOf(query, picks, spans)) {
    const wanted = Object.entries(aggregates).filter(
      ([name]) => names?.includes(name as keyof Totals) ?? true,
    );
    if (wanted.length === 0) continue;
    const list = wanted.map(([name, aggregate]) => `${aggregate} AS ${name}`);
    selects.push(`SELECT ${spanIndex(spans)} AS span, ${list.join()} FROM ${rows()} ${bySpan}`);
    columns.push(...wanted.map(([name]) => `coalesce(sum(${name}), 0)::DOUBLE AS ${name}`));
  }
  const summed = `SELECT span, ${columns.join()} FROM (${selects.join(' UNION ALL BY NAME ')}) GROUP BY span`;
  return picks.statement(
    names ? summed : `SELECT * EXCLUDE (other_events), pageviews + other_events AS events FROM (${summed})`,
  );
}

/** The visitors whose picked visit was still going at `since`. */
export function liveSince(query: Query, facts: Facts, since: number): Statement {
  const picks = new Picks(query, facts);
  return picks.statement(
    `SELECT count(DISTINCT visitor)::DOUBLE AS visitors FROM ${picks.visits()} WHERE ended_at >= ${since}`,
  );
}
