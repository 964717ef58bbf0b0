import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Problem } from './problem';

/** Allows each key so many uses in a window, then answers 429. */
export class Throttle {
  private readonly limiter: RateLimiterMemory;

  constructor(
    uses: number,
    seconds: number,
    private readonly refusal: string,
  ) {
    this.limiter = new RateLimiterMemory({ points: uses, duration: seconds });
  }

  async take(key: string): Promise<void> {
    try {
      await this.limiter.consume(key);
    } catch (result) {
      if (!(result instanceof RateLimiterRes)) throw result;
      throw new Problem(429, this.refusal, { retryAfterSeconds: Math.ceil(result.msBeforeNext / 1000) || 1 });
    }
  }

  async giveBack(key: string): Promise<void> {
    await this.limiter.reward(key);
  }
}

/** The key under which an address is limited. One IPv6 customer has a whole /64. */
export function addressKey(address: string): string {
  if (!address.includes(':') || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
