import { randomBytes } from 'node:crypto';

const PROCESS = randomBytes(6).toString('base64url');
let last = 0;

/** For an event that has no id. These rise, so events at one instant keep the order in which they were sent. */
export function newEventId(): string {
  last = Math.max(last + 1, Date.now() * 1000);
  return last.toString(36).padStart(11, '0') + PROCESS;
}
