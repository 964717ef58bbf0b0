/** Turns totals into the metrics that the API shows. */
import { METRIC_NAMES, METRICS, type Metric, type Totals } from '../../shared/catalogue';
import { toMajor } from '../money/money';

export type Metrics = Record<Metric, number>;

/** Ratios have four decimals. No currency has more, so money stays exact. */
export const rounded = (value: number): number => Number(value.toFixed(4)) + 0;

export const perMetric = <Value>(valueOf: (name: Metric) => Value): Record<Metric, Value> =>
  Object.fromEntries(METRIC_NAMES.map((name) => [name, valueOf(name)])) as Record<Metric, Value>;

export const metricsOf = (totals: Totals, currency: string): Metrics =>
  perMetric((name) => {
    const { compute, format } = METRICS[name];
    return rounded(format === 'money' ? toMajor(compute(totals), currency) : compute(totals));
  });

export const meanOf = (rows: Metrics[]): Metrics =>
  perMetric((name) => rounded(rows.reduce((sum, row) => sum + row[name], 0) / rows.length));
