/** Adds up the visitors of a funnel, and of each of its split's largest values. */
import { Picks } from '../reports/scan/picks';
import type { Scan } from '../reports/scan/scan';
import { entriesOf, type FunnelQuery } from './marks';
import { median } from './median';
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

  /** The walk skips some who only entered, so those are counted apart. */
  tally(entered: number): Tally {
    return {
      visitors: [...this.visitors].with(0, entered),
      revenue: [...this.revenue],
      medians: this.gaps.map(median),
    };
  }
}

export const noTallies = ({ steps }: FunnelQuery): Tallies => ({
  total: new Counter(steps.length).tally(0),
  rows: [],
  totalRows: 0,
});

async function countEntrants(scan: Scan, query: FunnelQuery): Promise<number> {
  const picks = new Picks(query, scan.facts);
  const [row] = await scan.rows<{ count: number }>(
    picks.statement(
      `SELECT ${scan.facts.countVisitors(1)}::DOUBLE AS count FROM ${entriesOf({ ...query, split: undefined }, picks)}`,
    ),
  );
  return row!.count;
}

export async function tallies(
  scan: Scan,
  query: FunnelQuery,
  mostBytes: number,
  baseline?: string,
): Promise<Tallies> {
  const split = query.split && (await Split.by(query.split, scan, query));
  const { rows: largest, total: totalRows } = (await split?.largest(baseline)) ?? { rows: [], total: 0 };
  const indexes = await split?.indexes(largest.map(({ value }) => value));

  const total = new Counter(query.steps.length);
  const counters = largest.map(() => new Counter(query.steps.length));
  await walkFunnel(scan, query, {
    mostBytes,
    skipsIdle: true,
    take(visitor, trail, revenue) {
      total.add(trail, revenue);
      if (indexes && indexes[visitor]! >= 0) counters[indexes[visitor]!]!.add(trail, revenue);
    },
  });
  const rows = largest.map(({ value, visitors }, index) => ({ value, ...counters[index]!.tally(visitors) }));
  return { total: total.tally(await countEntrants(scan, query)), rows, totalRows };
}
