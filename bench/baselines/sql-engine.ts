/** Answers the questions from any database that has the raw tables. */
import { ratio } from '../../shared/catalogue';
import type { Span } from '../../services/time/span';
import type { Engine, Figures } from '../questions';
import { Statements, type Dialect } from './statements';

export type Row = Record<string, unknown>;

export interface Store {
  query(sql: string): Promise<Row[]>;
  close(): Promise<void>;
}

/** A database that the benchmark fills and asks. Each dialect is a variant with figures of its own. */
export interface Baseline {
  name: string;
  dialects: Record<string, Dialect>;
  /** `folder` is its own, and empty. `history` has the rows. */
  load(folder: string, history: string): Promise<void>;
  open(folder: string): Promise<Store>;
}

function figuresOf(sums: Row): Figures {
  const of = (name: string): number => Number(sums[name] ?? 0);
  return {
    visitors: of('visitors'),
    pageviews: of('pageviews'),
    events_count: of('events'),
    sessions: of('visits'),
    bounce_rate: 100 * ratio(of('bounces'), of('visits')),
    session_time: ratio(of('visit_ms'), of('visits')) / 1000,
    conversions: of('conversions'),
    revenue: of('revenue') / 100,
  };
}

export function sqlEngine(store: Store, dialect: Dialect, span: Span): Engine {
  const statements = (device?: string): Statements => new Statements(dialect, span, device);

  async function sums(isDaily: boolean, device?: string): Promise<Record<string, Figures>> {
    const byDate: Record<string, Row> = {};
    for (const sql of statements(device).sums(isDaily)) {
      for (const row of await store.query(sql))
        Object.assign((byDate[String(row.date ?? 'all')] ??= {}), row);
    }
    return Object.fromEntries(Object.entries(byDate).map(([date, row]) => [date, figuresOf(row)]));
  }

  return {
    summary: async (device) => (await sums(false, device)).all!,
    series: (device) => sums(true, device),
    top: async (card, device) =>
      (await store.query(statements(device).top(card))).map((row) => ({
        value: (row.value as string | null) || null,
        visitors: Number(row.visitors),
        pageviews: Number(row.pageviews),
      })),
    funnel: async () => Object.values((await store.query(statements().funnel()))[0]!).map(Number),
  };
}
