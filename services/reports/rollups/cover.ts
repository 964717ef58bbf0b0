import { GRAINS, type Grain } from '../../rollup/bucket';
import type { Calendar } from '../../time/calendar';
import { QUARTER, quarterOf, type Span } from '../../time/span';

export interface Cover {
  buckets: (Span & { grain: Grain })[];
  /** The ends of the span that fill no whole quarter. */
  edges: Span[];
}

/** Covers a span with the fewest buckets, none coarser than `coarsest`. */
export function cover(calendar: Calendar, span: Span, coarsest: Grain = 'monthly'): Cover {
  const grains = GRAINS.slice(0, GRAINS.indexOf(coarsest) + 1);
  const result: Cover = { buckets: [], edges: [] };
  for (let at = span.from; at < span.to;) {
    let best: (Span & { grain: Grain }) | undefined;
    for (const grain of grains) {
      const bucket = calendar.bucket(grain, at);
      if (bucket.from !== at || bucket.to > span.to) break;
      best = { ...bucket, grain };
    }
    const to = best?.to ?? Math.min(quarterOf(at) + QUARTER, span.to);
    if (best) result.buckets.push(best);
    else result.edges.push({ from: at, to });
    at = to;
  }
  return result;
}
