import ipaddr from 'ipaddr.js';
import { Problem } from './problem';
import { Windows, type Window } from './windows';

/** Where a key stands in its window. */
export interface Allowance {
  limit: number;
  remaining: number;
  resetSeconds: number;
  /** The 429, when this use was one too many. */
  refusal?: Problem;
}

/** Adds to a key's count among all processes. `undefined` means that this process's own count has to do. */
export type SharedCount = (key: string, uses: number) => Promise<Window | undefined> | undefined;

/**
 * Allows each key so many uses in a window, then answers 429. Keep it in a field of a provider or controller:
 * that is where `SharedLimits` finds it, and makes it hold across processes.
 */
export class Throttle {
  private readonly own: Windows;
  private shared: SharedCount | undefined;

  constructor(
    private readonly limit: number,
    readonly seconds: number,
    private readonly refusal: string,
  ) {
    this.own = new Windows(seconds);
  }

  share(count: SharedCount): void {
    this.shared = count;
  }

  async take(key: string): Promise<void> {
    const { refusal } = await this.count(key);
    if (refusal) throw refusal;
  }

  /** Counts a use, and leaves the refusing to the caller. */
  async count(key: string): Promise<Allowance> {
    const { limit } = this;
    const own = this.own.add(key, 1);
    const shared = this.shared?.(key, 1);
    const { used, msLeft } = (shared && (await shared)) ?? own;
    const resetSeconds = Math.max(Math.ceil(msLeft / 1000), 1);
    const refusal =
      used > limit ? new Problem(429, this.refusal, { retryAfterSeconds: resetSeconds }) : undefined;
    return { limit, remaining: Math.max(limit - used, 0), resetSeconds, refusal };
  }

  async giveBack(key: string): Promise<void> {
    this.own.add(key, -1);
    await this.shared?.(key, -1);
  }
}

/** The key under which an address is limited. One IPv6 customer has a whole /64. */
export function addressKey(address: string): string {
  if (!address.includes(':') || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
