import type { Span } from '../../time/span';

/** The index of the span in which `time` lies, by a binary search. Runs of equal spans need only a division. */
export function spanIndex(spans: Span[], first = 0, end = spans.length): string {
  if (end - first === 1) return `${first}::INTEGER`;
  const { from, to } = spans[first]!;
  if (spans.slice(first, end).every((span) => span.to - span.from === to - from)) {
    return `(${first} + (time - (${from})) // ${to - from})::INTEGER`;
  }
  const middle = (first + end) >> 1;
  return `CASE WHEN time < ${spans[middle]!.from} THEN ${spanIndex(spans, first, middle)} ELSE ${spanIndex(spans, middle, end)} END`;
}
