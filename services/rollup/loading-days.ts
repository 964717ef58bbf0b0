/**
 * An old day is read whole each time that it changes. While history is being loaded, the days that it is reaching
 * therefore wait until it has moved on. This is only a matter of pace, so each thread keeps its own notes.
 */
import { LRUCache } from 'lru-cache';
import type { Stale } from '../log/stale-marks';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { SECOND, type Span } from '../time/span';
import { isRecent } from './bucket-builder';

/** So many visitors in one step are a load, and no trickle of late events. */
const LOAD_VISITORS = 200;
const QUIET_MS = SECOND;
const LONGEST_WAIT_MS = 15 * SECOND;

export class LoadingDays {
  private readonly reached = new LRUCache<string, { first: number; last: number }>({ max: 10_000 });

  note(site: Site, { visitors, quarters }: Stale): void {
    if (visitors.size < LOAD_VISITORS) return;
    const calendar = new Calendar(site.timezone);
    const now = performance.now();
    for (const at of quarters) {
      const key = `${site.id} ${calendar.bucket('daily', at).from}`;
      this.reached.set(key, { first: this.reached.get(key)?.first ?? now, last: now });
    }
  }

  /** Says no once, when the wait is over: the caller then rebuilds the day. */
  waits(site: Site, day: Span): boolean {
    const key = `${site.id} ${day.from}`;
    const known = this.reached.get(key);
    const until =
      known && !isRecent(day) ? Math.min(known.last + QUIET_MS, known.first + LONGEST_WAIT_MS) : 0;
    if (performance.now() < until) return true;
    this.reached.delete(key);
    return false;
  }
}
