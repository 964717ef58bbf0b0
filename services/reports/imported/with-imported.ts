import type { Totals } from '../../../shared/catalogue';
import { metricsOf, type Metrics } from '../metrics';
import type { Figure } from './figures';
import type { ImportedDay } from './imported-days';

export const sumOf = (days: ImportedDay[], name: Figure): number =>
  days.reduce((sum, day) => sum + day[name], 0);

function added(totals: Totals, days: ImportedDay[]): Totals {
  const sum = { ...totals };
  for (const name of ['visitors', 'pageviews', 'visits', 'bounces', 'visit_ms', 'events'] as const)
    sum[name] += sumOf(days, name);
  return sum;
}

/** A rate is taken only over the days that know its dividend. The others would thin it out. */
export function metricsWith(totals: Totals, days: ImportedDay[], currency: string): Metrics {
  const over = (some: ImportedDay[]): Metrics => metricsOf(added(totals, some), currency);
  if (days.length === 0) return metricsOf(totals, currency);
  return {
    ...over(days),
    bounce_rate: over(days.filter(({ has_bounces }) => has_bounces)).bounce_rate,
    session_time: over(days.filter(({ has_durations }) => has_durations)).session_time,
    conversion_rate: over([]).conversion_rate,
  };
}
