/** All that the phases measure. It is kept as JSON, so a phase that runs again replaces only its own part. */
import { median, ms, percentile, whole } from '../figures';
import type { Delays } from '../live/steady';
import type { Sent } from '../load';
import type { Asked, Question } from '../questions';
import type { Timing } from '../timing';

export const SIZES = ['small', 'large'] as const;
export type Size = (typeof SIZES)[number];

export const FOOTFALL = 'Footfall';
export const FOOTFALL_SMALL = 'Footfall, a tenth of the events';

export interface Loaded {
  sent: Sent;
  /** The large site's tenths, or all of the small one. Times are in seconds. */
  parts: { events: number; accepted: number; reported: number }[];
}

export interface BeaconRate {
  /** A second, until all were in the reports. */
  rate: number;
  /** Accepted but not yet reported, at even steps. */
  backlog?: number[];
  /** From the last beacon until all were in the reports. */
  drainMs?: number;
}

export interface Results {
  load?: Partial<Record<Size, Loaded>>;
  /** By engine. */
  asked?: Record<string, Partial<Record<Question, Asked>>>;
  /** By engine, against Footfall. */
  agreement?: Record<string, string>;
  /** Of Footfall alone, by label. */
  others?: Record<string, Timing>;
  screens?: Record<string, Timing>;
  /** In bytes. */
  disk?: { events: number; parts: Record<string, number>; queue: number };
  beacons?: { footfall?: BeaconRate; postgres?: BeaconRate };
  delay?: Delays & { prefilled: number };
  sites?: Delays[];
  /** In bytes. Peaks are by phase. */
  memory?: { rested?: number | null; started?: number | null; peaks?: Record<string, number> };
  startMs?: number[];
}

export function rateOf(parts: Loaded['parts'], until: 'accepted' | 'reported' = 'reported'): number {
  const total = (name: 'events' | typeof until): number => parts.reduce((sum, part) => sum + part[name], 0);
  return total('events') / total(until);
}

/** Whether it ended more than a second's beacons above anything in the first half. */
export const backlogGrew = ({ backlog = [], rate }: BeaconRate): boolean =>
  backlog.at(-1)! - Math.max(...backlog.slice(0, backlog.length / 2)) > rate;

export const delaysOf = ({ delays }: Delays): number[] => delays.map((delay) => delay ?? Infinity);

export const p95Of = (delays: Delays): number => percentile(delaysOf(delays), 0.95);

export const describeDelays = (delays: Delays): string =>
  `median ${ms(median(delaysOf(delays)))}, p95 ${ms(p95Of(delays))}, at ${whole(delays.rate)} beacons a second`;
