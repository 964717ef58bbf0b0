/** Which bucket sizes suit a range. */
import type { Granularity } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import type { Range } from './timeframe';

export const GRANULARITY_LABELS: Record<Granularity, string> = {
  '15min': '15 minutes',
  hourly: 'Hourly',
  daily: 'Daily',
  weekly: 'Weekly',
  monthly: 'Monthly',
};

const THREE_MONTHS_IN_DAYS = 92;

const hoursIn = ({ from, to }: Range): number => (+to - +from) / 3_600_000;
/** Rounded, so that a change of clocks does not make two days more than two. */
const daysIn = (range: Range): number => Math.round(hoursIn(range) / 24);

export function allowedGranularities(range: Range): Granularity[] {
  const days = daysIn(range);
  if (hoursIn(range) <= 1) return ['15min'];
  if (days <= 2) return ['15min', 'hourly'];
  if (days <= 30) return ['hourly', 'daily'];
  return days <= LIMITS.buckets ? ['daily', 'weekly', 'monthly'] : ['weekly', 'monthly'];
}

/** The wanted granularity if the range allows it, else the one that suits the range best. */
export function granularityFor(range: Range, wanted: string | null): Granularity {
  const allowed = allowedGranularities(range).find((granularity) => granularity === wanted);
  if (allowed) return allowed;
  if (hoursIn(range) <= 1) return '15min';
  if (daysIn(range) <= 2) return 'hourly';
  return daysIn(range) <= THREE_MONTHS_IN_DAYS ? 'daily' : 'monthly';
}
