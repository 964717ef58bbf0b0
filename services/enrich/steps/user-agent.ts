/** Bounds the work and the memory that a user agent can cost. */
import { memoise } from '../../../shared/memoise';

/** Real ones are shorter, in-app browsers' included. No pattern ever sees more than this. */
const LONGEST_USER_AGENT = 500;
const CACHED_USER_AGENTS = 10_000;

export function byUserAgent<Value>(read: (userAgent: string) => Value): (userAgent: string) => Value {
  const cached = memoise(CACHED_USER_AGENTS, (userAgent) => read(userAgent.trim()));
  return (userAgent) => cached(userAgent.slice(0, LONGEST_USER_AGENT));
}
