/** Instants are milliseconds since 1970. */
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const QUARTER = 15 * MINUTE;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Later than any real instant. Unlike Infinity, Postgres and JSON both take it. */
export const END_OF_TIME = Date.UTC(9999, 0);

/** A stretch of time that includes `from` and excludes `to`. */
export interface Span {
  from: number;
  to: number;
}

/** The start of the quarter of an hour. Every zone's hours and days begin on one. */
export const quarterOf = (at: number): number => Math.floor(at / QUARTER) * QUARTER;

export const overlap = (a: Span, b: Span): Span => ({
  from: Math.max(a.from, b.from),
  to: Math.min(a.to, b.to),
});

export const widened = ({ from, to }: Span, margin: number): Span => ({
  from: from - margin,
  to: to + margin,
});

/** Sorts spans, and joins those that touch or lie at most `gap` apart. */
export function joinSpans(spans: Span[], gap = 0): Span[] {
  const joined: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to + gap) last.to = Math.max(last.to, to);
    else joined.push({ from, to });
  }
  return joined;
}
