/** Which metrics are on the chart. */
import { create } from 'zustand';
import type { Metric } from '../../../../shared/catalogue';

export type ChartType = 'line' | 'bar';
export interface Series {
  metric: Metric;
  type: ChartType;
}

export const MAX_SERIES = 3;

/** Each reads on both themes. */
export const METRIC_COLOURS: Record<Metric, string> = {
  visitors: '#ff6b35',
  pageviews: '#7d93c4',
  revenue: '#1fa866',
  conversions: '#9466f0',
  conversion_rate: '#e0529c',
  revenue_per_visitor: '#14a3b0',
  bounce_rate: '#d19a0a',
  session_time: '#3b82f6',
  events_count: '#6d70f2',
  sessions: '#b0774a',
  converting_visitors: '#bf5fd6',
  avg_scroll_depth: '#79a51c',
};

const BARS: Metric[] = ['pageviews', 'revenue', 'conversions'];
const seriesOf = (metric: Metric): Series => ({ metric, type: BARS.includes(metric) ? 'bar' : 'line' });

interface ChartSeries {
  series: Series[];
  /** Does nothing to a fourth metric, or to the only one. */
  toggle: (metric: Metric) => void;
  setType: (metric: Metric, type: ChartType) => void;
}

export const useChartSeries = create<ChartSeries>((set, get) => ({
  series: [seriesOf('visitors'), seriesOf('pageviews')],
  toggle(metric) {
    const { series } = get();
    const others = series.filter((one) => one.metric !== metric);
    const next = others.length < series.length ? others : [...series, seriesOf(metric)];
    if (next.length >= 1 && next.length <= MAX_SERIES) set({ series: next });
  },
  setType: (metric, type) =>
    set({ series: get().series.map((one) => (one.metric === metric ? { metric, type } : one)) }),
}));
