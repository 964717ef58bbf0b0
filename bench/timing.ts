/** Times a first call and its repeats. */
import { median, ms, percentile } from './figures';

const FEWEST_REPEATS = 2;
const MOST_REPEATS = 20;

/** In milliseconds. */
export interface Timing {
  first: number;
  repeated: number[];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Repeats until `budgetMs` is spent. `measure` returns its own time. */
export async function repeat(measure: () => Promise<number>, budgetMs: number): Promise<Timing> {
  const first = await measure();
  const repeated: number[] = [];
  const end = performance.now() + budgetMs;
  while (repeated.length < FEWEST_REPEATS || (repeated.length < MOST_REPEATS && performance.now() < end))
    repeated.push(await measure());
  return { first, repeated };
}

export const timeCalls = (work: () => Promise<unknown>, budgetMs: number): Promise<Timing> =>
  repeat(() => timed(work), budgetMs);

export const TIMING_HEADS = ['First', 'Median', 'p95', 'Repeats'];

export const timingCells = ({ first, repeated }: Timing): string[] => [
  ...[first, median(repeated), percentile(repeated, 0.95)].map(ms),
  String(repeated.length),
];

export const describeTiming = (timing: Timing): string =>
  timingCells(timing)
    .map((cell, index) => `${TIMING_HEADS[index]!.toLowerCase()} ${cell}`)
    .join(', ');
