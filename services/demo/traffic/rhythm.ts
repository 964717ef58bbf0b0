/** When people come: by hour, by weekday, and over the life of the site. */
import { Random } from './random';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** In milliseconds since 1970. `to` is excluded. */
export interface Period {
  from: number;
  to: number;
}

export type Launch = 'product-hunt' | 'hacker-news';

/** `share` is the part of new visitors that the launch brings at that moment. */
export interface Spike {
  launch: Launch;
  share: number;
}

const BY_HOUR = [3, 2, 1.5, 1, 1, 1.5, 3, 5, 8, 11, 12, 12, 10, 11, 12, 12, 11, 9, 8, 8, 8, 7, 6, 4];
/** From Thursday, as 1970 began on one. */
const BY_WEEKDAY = [1.05, 0.95, 0.68, 0.72, 1.05, 1.12, 1.1];

const LAUNCHES = [
  { launch: 'product-hunt', progress: 0.36, height: 3.2 },
  { launch: 'hacker-news', progress: 0.81, height: 2.4 },
] as const;
const LAUNCH_FADES_IN = 0.9 * DAY;

/** How awake a country is at a local time. */
export const activity = (local: number): number =>
  (BY_HOUR[Math.floor(local / HOUR) % 24] ?? 0) * (BY_WEEKDAY[Math.floor(local / DAY) % 7] ?? 0);

export function spikeAt(at: number, { from, to }: Period): Spike | null {
  const startOf = (progress: number): number => from + progress * (to - from);
  const latest = LAUNCHES.findLast(({ progress }) => startOf(progress) <= at);
  if (!latest) return null;
  const extra = latest.height * Math.exp((startOf(latest.progress) - at) / LAUNCH_FADES_IN);
  return { launch: latest.launch, share: extra / (1 + extra) };
}

/** Growth, good and bad days, and launches. After the story, growth slows. */
export function popularity(at: number, story: Period): number {
  const progress = Math.max(0, (at - story.from) / (story.to - story.from));
  const growth = 1 + 1.2 * (progress <= 1 ? progress : 2 - 1 / progress);
  const luck = 0.9 + 0.2 * new Random(0, Math.floor(at / DAY)).next();
  return (growth * luck) / (1 - (spikeAt(at, story)?.share ?? 0));
}
