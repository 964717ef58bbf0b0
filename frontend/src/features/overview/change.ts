import { METRICS, type Metric } from '../../../../shared/catalogue';

export interface Change {
  /** To one decimal. */
  percent: number;
  verdict: 'better' | 'worse' | 'same';
}

/** A rate or a mean of no visits is unknown, not zero, so there is no change to or from it. */
export function isComparable(metric: Metric, ...periods: Record<Metric, number>[]): boolean {
  // Where no page view reported a depth, it is 0.
  if (metric === 'avg_scroll_depth') return periods.every((period) => period[metric] > 0);
  const isSum = METRICS[metric].format === 'count' || metric === 'revenue';
  return isSum || periods.every(({ visitors }) => visitors > 0);
}

/** A rise from nothing counts as 100%. Revenue can be negative, so the base is taken without its sign. */
export function changeOf(metric: Metric, current: number, previous: number): Change {
  const exact = previous === 0 ? 100 * Math.sign(current) : (100 * (current - previous)) / Math.abs(previous);
  const percent = Math.round(exact * 10) / 10;
  if (percent === 0) return { percent: 0, verdict: 'same' };
  return { percent, verdict: percent < 0 === Boolean(METRICS[metric].lowerIsBetter) ? 'better' : 'worse' };
}
