import type { Span } from '../../time/span';

/** Spans of one length that follow each other, from the one at `first`. */
interface Run {
  first: number;
  from: number;
  length: number;
}

function search(runs: Run[]): string {
  const { first, from, length } = runs[0]!;
  if (runs.length === 1) return `${first} + (time - (${from})) // ${length}`;
  const middle = runs.length >> 1;
  return `CASE WHEN time < ${runs[middle]!.from} THEN ${search(runs.slice(0, middle))} ELSE ${search(runs.slice(middle))} END`;
}

/** The index of the span in which `time` lies: a binary search for its run of equal spans, and then a division. */
export function spanIndex(spans: Span[]): string {
  if (spans.length === 1) return '0::INTEGER';
  const runs: Run[] = [];
  for (const [first, { from, to }] of spans.entries())
    if (runs.at(-1)?.length !== to - from) runs.push({ first, from, length: to - from });
  return `(${search(runs)})::INTEGER`;
}
