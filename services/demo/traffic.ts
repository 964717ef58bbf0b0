/** Seeded, made-up traffic and sales of a small software product, for the demo and the benchmark. */
import { COUNTRIES } from './traffic/countries';
import { Random } from './traffic/random';
import { activity, HOUR, type Period, popularity, spikeAt } from './traffic/rhythm';
import { liveVisitor, type Site, type Timed } from './traffic/visitor';
import type { TrafficItem } from './wire';

export type { TrafficItem, WireEvent, WirePayment } from './wire';

export interface TrafficOptions extends Period {
  seed: number;
  domain: string;
  /** About how many events `story` holds. Engagement pings and payments come on top. */
  events: number;
  /** The size of the long tail of pages. */
  pages?: number;
  /** The size of the long tail of referrers. */
  referrers?: number;
  /** `false` leaves engagement pings out, and changes nothing else. */
  pings?: boolean;
  /**
   * The period that the site's opening, growth and launches are laid over; `from` to `to` by default.
   * With one story, any two windows agree where they overlap, and a window may run past the story's end.
   */
  story?: Period;
}

const SAMPLED_VISITORS = 4000;

/** How many new visitors each country sends in an hour, up to one common factor. */
function demand(hour: number, story: Period): number[] {
  const level = popularity(hour * HOUR, story);
  return COUNTRIES.map(({ weight, utcOffset }) => level * weight * activity((hour + utcOffset) * HOUR));
}

/** The factor on `demand` that gives the story about `events` events, found by trying some visitors out. */
function scaleFor(events: number, site: Site, story: Period): number {
  const hours: [number, number][] = [];
  for (let hour = Math.floor(story.from / HOUR); hour * HOUR < story.to; hour++) {
    const inside = Math.min(story.to, (hour + 1) * HOUR) - Math.max(story.from, hour * HOUR);
    hours.push([(demand(hour, story).reduce((sum, part) => sum + part) * inside) / HOUR, hour]);
  }
  const random = new Random(0, 0);
  const pickHour = Random.weighted(hours);
  let sampled = 0;
  for (let count = 0; count < SAMPLED_VISITORS; count++) {
    const at = random.between(...clamped(pickHour(random), story));
    const arrival = { id: '', at, country: random.pick(COUNTRIES), spike: spikeAt(at, story) };
    const life = liveVisitor(random, { ...site, pings: false }, arrival);
    sampled += life.filter((timed) => 'event' in timed.item && timed.at < story.to).length;
  }
  return events / (sampled / SAMPLED_VISITORS) / hours.reduce((sum, [weight]) => sum + weight, 0);
}

const clamped = (hour: number, { from, to }: Period): [number, number] => [
  Math.max(from, hour * HOUR),
  Math.min(to, (hour + 1) * HOUR),
];

/** All that the visitors who first come in an hour ever do. Each hour since 1970 has its own dice. */
function* newcomers(hour: number, seed: number, scale: number, site: Site, story: Period): Generator<Timed> {
  const random = new Random(seed, hour);
  const expected = demand(hour, story);
  let number = 0;
  for (const [index, country] of COUNTRIES.entries()) {
    for (let left = random.round(scale * (expected[index] ?? 0)); left > 0; left--) {
      const at = hour * HOUR + random.below(HOUR);
      if (at < story.from) continue;
      const id = `${seed}-${hour.toString(36)}-${(number++).toString(36)}`;
      yield* liveVisitor(random, site, { id, at, country, spike: spikeAt(at, story) });
    }
  }
}

/** Yields what falls in [from, to), in time order. Only visitors' plans for later are held in memory. */
export function* generateTraffic(options: TrafficOptions): Generator<TrafficItem> {
  const { seed, domain, from, to, events, pages = 120, referrers = 60, pings = true } = options;
  const story = options.story ?? { from, to };
  if (!(story.from < story.to)) return;
  const site: Site = { origin: `https://${domain}`, pages, referrers, pings };
  const scale = scaleFor(events, site, story);
  const planned = new Map<number, Timed[]>();

  for (let hour = Math.floor(story.from / HOUR); hour * HOUR < to; hour++) {
    for (const timed of newcomers(hour, seed, scale, site, story)) {
      if (timed.at < from || timed.at >= to) continue;
      const due = Math.floor(timed.at / HOUR);
      const list = planned.get(due);
      if (list) list.push(timed);
      else planned.set(due, [timed]);
    }
    for (const { item } of planned.get(hour)?.sort((a, b) => a.at - b.at) ?? []) yield item;
    planned.delete(hour);
  }
}
