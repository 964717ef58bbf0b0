/** What a rollup holds for one bucket of time, and how buckets add up. */
import { DIMENSION_NAMES, type NamedDimension, type Totals } from '../../shared/catalogue';
import type { Span } from '../time/span';
import { union, type VisitorSet } from './visitor-set';

/** Finest first. Each is made of whole buckets of the one before. */
export const GRAINS = ['15min', 'hourly', 'daily', 'monthly'] as const;
export type Grain = (typeof GRAINS)[number];

export const finerThan = (grain: Grain): Grain | undefined => GRAINS[GRAINS.indexOf(grain) - 1];

/** The totals that can be summed. */
export const COUNTERS = [
  'pageviews',
  'events',
  'visits',
  'bounces',
  'visit_ms',
  'conversions',
  'revenue',
  'unattributed_revenue',
  'scroll_sum',
  'scroll_count',
] as const satisfies (keyof Totals)[];
export type Counts = Record<(typeof COUNTERS)[number], number>;

export function sumCounts(parts: Counts[]): Counts {
  const sum = {} as Counts;
  for (const name of COUNTERS) sum[name] = parts.reduce((total, part) => total + part[name], 0);
  return sum;
}

export interface Bucket extends Span {
  counts: Counts;
  visitors: VisitorSet;
  converters: VisitorSet;
}

export function mergeBuckets({ from, to }: Span, parts: Bucket[]): Bucket {
  if (parts.length === 1) return { ...parts[0]!, from, to };
  return {
    from,
    to,
    counts: sumCounts(parts.map(({ counts }) => counts)),
    visitors: union(parts.map(({ visitors }) => visitors.bytes)),
    converters: union(parts.map(({ converters }) => converters.bytes)),
  };
}

/** Properties are left out: their values are unbounded, as with order ids. */
export const ROLLUP_DIMENSIONS: readonly NamedDimension[] = DIMENSION_NAMES;
