/** What the connectors have in common. */
import { createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { ORDER_KEY, VISITOR_KEY } from '../../../shared/providers';
import { END_OF_TIME } from '../../time/span';
import type { Finding, FoundChange, Page, Reach } from '../connector';

export const instant = z.string().transform(Date.parse).pipe(z.number().max(END_OF_TIME));

/** Whatever the shop put there. PHP writes an empty object as `[]`. */
export const metadata = z.record(z.string(), z.unknown()).nullish().catch(null);
type Metadata = Record<string, unknown> | null | undefined;

export function firstText(...values: unknown[]): string | undefined {
  return values
    .map((value) => (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''))
    .find((text) => !['', 'undefined', 'null'].includes(text));
}

export const visitorIn = (...places: Metadata[]): string | undefined =>
  firstText(...places.map((place) => place?.[VISITOR_KEY]));

/** A payment link has one free field, which a shop may use for ids of its own. The tracker's have 12 to 22 characters. */
export const visitorInReference = (reference: unknown): string | undefined =>
  typeof reference === 'string' && /^[\w-]{12,22}$/.test(reference) ? reference : undefined;

/** A subscription hands its metadata on to each renewal, which is not that order again. */
export const ownOrderIn = (isRenewal: boolean, ...places: Metadata[]): string | undefined =>
  isRenewal ? undefined : firstText(...places.map((place) => place?.[ORDER_KEY]));

export const present = <Value>(...values: (Value | null | undefined | false)[]): Value[] =>
  values.filter((value): value is Value => Boolean(value));

/** Money that came back is restated as 0, and that outranks the statement that took it, in any order of arrival. */
export const takenOrReturned = (amount: number, isReturned: boolean): { amount: number; revision: number } =>
  isReturned ? { amount: 0, revision: 2 } : { amount, revision: 1 };

/** A subscription counts as cancelled once it has ended, since until then its customer can change their mind. */
export function lifeOf(
  subscription: Omit<FoundChange, 'change' | 'at'>,
  startedAt: number | null | undefined,
  endedAt: number | null | undefined,
): FoundChange[] {
  if (!startedAt) return [];
  const start: FoundChange = { ...subscription, change: 'start', at: startedAt };
  return endedAt ? [start, { ...subscription, change: 'cancel', at: endedAt }] : [start];
}

interface Listed<Item> {
  items: Item[];
  next: string | null;
  share?: number;
  timesOf(item: Item): [created: number, changed: number | null | undefined];
  /** An object from before `reach.from` can still tell of something later, as an old order tells of its refund. */
  outlivesItsDate: boolean;
}

/** For a list that cannot be asked for changes: picks the changed items, and says when to stop going back. */
export async function pageOfChanges<Item>(
  { from, since, thorough }: Reach,
  list: Listed<Item>,
  translate: (changed: Item[]) => Finding[] | Promise<Finding[]>,
): Promise<Page> {
  const { items, share, timesOf, outlivesItsDate } = list;
  const changed = items.filter((item) => Math.max(...timesOf(item).map((at) => at ?? 0)) >= (since ?? 0));
  const last = items.at(-1);
  const reached = last && timesOf(last)[0];
  const farthest = Math.max(outlivesItsDate ? 0 : from, thorough ? 0 : (since ?? 0));
  const next = reached !== undefined && reached >= farthest ? list.next : null;
  return { findings: await translate(changed), next, reached, share };
}

export function isHmacOf(signature: unknown, secret: string, ...parts: (string | Buffer)[]): boolean {
  if (typeof signature !== 'string' || !/^[\da-f]{64}$/i.test(signature)) return false;
  const hmac = createHmac('sha256', secret);
  for (const part of parts) hmac.update(part);
  return timingSafeEqual(hmac.digest(), Buffer.from(signature, 'hex'));
}
