/** What the dashboard's frame offers its chart beyond the query. The other reports do not depend on it. */
import { createContext, use } from 'react';
import type { Comparison } from './comparison';
import type { Timeframe } from './timeframe';

export interface ChartView {
  comparison: Comparison;
  zoomTo: (timeframe: Timeframe) => void;
}

export const ChartViewContext = createContext<ChartView | null>(null);

export function useChartView(): ChartView {
  const view = use(ChartViewContext);
  if (!view) throw new Error('A chart must stand inside a dashboard.');
  return view;
}
