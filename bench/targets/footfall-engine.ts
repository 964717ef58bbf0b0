/** Asks Footfall the questions over HTTP. It keeps no cache of answers. */
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../services/time/span';
import type { FunnelReport } from '../../shared/api/funnels';
import type { Breakdown, Summary, Timeseries } from '../../shared/api/reports';
import { Unavailable, type BenchSite } from '../site';
import { FIGURE_NAMES, FUNNEL, TOP_ROWS, type Engine, type Figures } from '../questions';

const LONGEST_PREPARATION = 6 * MINUTE;

type Params = Record<string, string>;

const is = (dimension: string, value: string): object[] => [{ dimension, operator: 'is', values: [value] }];

export const filterOn = (dimension: string, value?: string): Params =>
  value ? { filters: JSON.stringify(is(dimension, value)) } : {};

const FUNNEL_PARAMS = {
  steps: JSON.stringify([
    ...FUNNEL.pages.map((page) => is('page', page)),
    is('event_name', FUNNEL.event),
    { payment: true },
  ]),
  window: String(FUNNEL.days),
};

/** The first report that needs a large site's Parquet files may run out of time while they are written. */
export async function report<Answer>(site: BenchSite, route: string, params: Params): Promise<Answer> {
  for (const end = performance.now() + LONGEST_PREPARATION; ; await sleep(250)) {
    try {
      return await site.get<Answer>(route, params);
    } catch (error) {
      const isPreparing = error instanceof Unavailable && error.message.includes('being prepared');
      if (!isPreparing || performance.now() > end) throw error;
    }
  }
}

const figuresOf = (metrics: Record<keyof Figures, number | null>): Figures =>
  Object.fromEntries(FIGURE_NAMES.map((name) => [name, metrics[name] ?? 0])) as Figures;

/** `shared` goes with every query, and holds the range. */
export function footfallEngine(site: BenchSite, shared: Params): Engine {
  const stats = <Answer>(name: string, params: Params, device?: string): Promise<Answer> =>
    report(site, `stats/${name}`, { ...shared, ...params, ...filterOn('device', device) });
  return {
    summary: async (device) => figuresOf((await stats<Summary>('summary', {}, device)).metrics),
    async series(device) {
      const { rows } = await stats<Timeseries>('timeseries', { granularity: 'daily' }, device);
      return Object.fromEntries(rows.map((row) => [row.date.slice(0, 10), figuresOf(row)]));
    },
    async top(dimension, device) {
      const { rows } = await stats<Breakdown>('breakdown', { dimension, limit: String(TOP_ROWS) }, device);
      return rows.map(({ value, visitors, pageviews }) => ({ value, visitors, pageviews }));
    },
    funnel: async () =>
      (await stats<FunnelReport>('funnel', FUNNEL_PARAMS)).steps.map(({ visitors }) => visitors),
  };
}
