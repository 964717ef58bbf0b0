/** Secrets that callers hold: sessions, API keys and links. Only their hashes are stored. */
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

export const newToken = (): string => randomBytes(32).toString('base64url');

/** A fast hash is enough for 256 random bits. */
export const hashToken = (token: string): Buffer => createHash('sha256').update(token).digest();

/** Compares in a time that tells nothing of the right one, not even its length. */
export const isSameToken = (given: string, right: string): boolean =>
  timingSafeEqual(hashToken(given), hashToken(right));
