/**
 * Proofs that a public dashboard's password was given. Nothing is stored. Each is signed with the password's salted
 * hash and names the token, so a new password or a new token ends them all.
 */
import { createHmac } from 'node:crypto';
import { isSameToken } from '../access/tokens';
import { HOUR } from '../time/span';

const LIFETIME = 12 * HOUR;

const signed = (passwordHash: string, token: string, expiresAt: number): string =>
  `${expiresAt}.${createHmac('sha256', passwordHash).update(`${token} ${expiresAt}`).digest('base64url')}`;

export const newUnlock = (passwordHash: string, token: string, now = Date.now()): string =>
  signed(passwordHash, token, now + LIFETIME);

export function isUnlock(given: string, passwordHash: string, token: string, now = Date.now()): boolean {
  const expiresAt = parseInt(given);
  return expiresAt > now && isSameToken(given, signed(passwordHash, token, expiresAt));
}
