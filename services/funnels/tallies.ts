/** Adds up the visitors of a funnel, and of each of its split's largest values. */
import type { Scan } from '../reports/scan/scan';
import type { FunnelQuery } from './marks';
import { Split } from './split';
import type { Trail } from './trail';
import { walkFunnel } from './walk';

/** By step. Times are in milliseconds, and money is in minor units. */
export interface Tally {
  visitors: number[];
  revenue: number[];
  /** Since the step before. The first is from the first step to the last. */
  medians: (number | null)[];
}

export interface SplitTally extends Tally {
  value: string | null;
}

export interface Tallies {
  total: Tally;
  /** The largest first. */
  rows: SplitTally[];
  totalRows: number;
}

function median(values: number[]): number | null {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

class Counter {
  private readonly visitors: Float64Array;
  private readonly revenue: Float64Array;
  private readonly gaps: number[][];

  constructor(steps: number) {
    this.visitors = new Float64Array(steps);
    this.revenue = new Float64Array(steps);
    this.gaps = Array.from({ length: steps }, () => []);
  }

  add({ depth, times }: Trail, revenue: number): void {
    for (let step = 0; step < depth; step++) {
      this.visitors[step]!++;
      this.revenue[step]! += revenue;
      if (step > 0) this.gaps[step]!.push(times[step]! - times[step - 1]!);
    }
    if (depth === times.length) this.gaps[0]!.push(times[depth - 1]! - times[0]!);
  }

  tally(): Tally {
    return { visitors: [...this.visitors], revenue: [...this.revenue], medians: this.gaps.map(median) };
  }
}

export const noTallies = ({ steps }: FunnelQuery): Tallies => ({
  total: new Counter(steps.length).tally(),
  rows: [],
  totalRows: 0,
});

export async function tallies(
  scan: Scan,
  query: FunnelQuery,
  mostBytes: number,
  baseline?: string,
): Promise<Tallies> {
  const split = query.split && (await Split.by(query.split, scan, query));
  const { values, total: totalRows } = (await split?.largest(baseline)) ?? { values: [], total: 0 };
  const indexes = await split?.indexes(values);

  const total = new Counter(query.steps.length);
  const counters = values.map(() => new Counter(query.steps.length));
  await walkFunnel(scan, query, {
    mostBytes,
    take(visitor, trail, revenue) {
      total.add(trail, revenue);
      if (indexes && indexes[visitor]! >= 0) counters[indexes[visitor]!]!.add(trail, revenue);
    },
  });
  const rows = values.map((value, index) => ({ value, ...counters[index]!.tally() }));
  return { total: total.tally(), rows, totalRows };
}
