/** Minutes of a busy site's traffic, from the same visitors as its history, whose visits last minutes. */
import { randomUUID } from 'node:crypto';
import type { WireEvent } from '../../services/demo/traffic';
import { COUNTRIES } from '../../services/demo/traffic/countries';
import { Random } from '../../services/demo/traffic/random';
import { liveVisitor } from '../../services/demo/traffic/visitor';
import { MINUTE } from '../../services/time/span';
import { LONG_TAILS } from '../load';
import { DOMAIN } from '../site';

/** Visitors start to come this long before, so that visits are already under way. */
const LEAD_MS = 3 * MINUTE;

export interface LiveEvent {
  /** From the start. */
  at: number;
  /** Counted from 0. */
  visitor: number;
  event: WireEvent;
}

/** `count` events within `lengthMs`, in order. Its ids are new each time, so no run repeats an earlier one's events. */
export function liveTraffic(count: number, lengthMs: number, leadMs = LEAD_MS): LiveEvent[] {
  const random = new Random(3, 0);
  const site = { origin: `https://${DOMAIN}`, ...LONG_TAILS, pings: false };
  const pickCountry = Random.weighted(COUNTRIES.map((country) => [country.weight, country] as const));
  const mark = randomUUID().slice(0, 8);
  const events: LiveEvent[] = [];
  for (let visitor = 0; events.length < count;) {
    const arrival = {
      id: `${mark}-${visitor}`,
      at: random.between(-leadMs, lengthMs),
      country: pickCountry(random),
      spike: null,
    };
    const before = events.length;
    for (const { at, item } of liveVisitor(random, site, arrival)) {
      if ('event' in item && !item.event.type && at >= 0 && at < lengthMs)
        events.push({ at, visitor, event: item.event });
    }
    if (events.length > before) visitor++;
  }
  return events.slice(0, count).sort((a, b) => a.at - b.at);
}
