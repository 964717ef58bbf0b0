/** Keeps out of the log what a reset, an erasure or the retention period has taken from it. */
import type { Sql } from '../database/database';
import type { Fence } from '../log/fence';
import type { QueuedItem } from '../queue/jobs';
import type { Site } from '../sites/site';
import { cutoffOf } from './cutoff';
import { erasuresOf } from './erased-keys';
import { isCustomerKey, keysOfItem } from './person-keys';

export interface Arrival {
  item: QueuedItem;
  queuedAt: number;
}

const isFromProvider = (item: QueuedItem): boolean => 'provider' in item && item.provider !== undefined;
const isAfter = ({ item, queuedAt }: Arrival, instant: number): boolean =>
  item.at > instant && queuedAt > instant;

/**
 * What a person did before their erasure stays out, as does all news of their erased orders. What they do later is
 * new, and counts. A provider goes on billing unasked, so its later payments count without naming anyone.
 * Another customer's payment from a shared browser counts too, without that browser.
 */
async function withoutErased(
  sql: Sql,
  site: Site,
  latest: number,
  arrivals: Arrival[],
): Promise<QueuedItem[]> {
  const suspects = new Map(
    arrivals
      .filter((arrival) => !isAfter(arrival, latest) || !('event_id' in arrival.item))
      .map((arrival) => [arrival, keysOfItem(arrival.item)]),
  );
  const erasedAt = await erasuresOf(sql, site, [...suspects.values()].flat());

  return arrivals.flatMap((arrival) => {
    const keys = suspects.get(arrival) ?? [];
    const erased = keys.filter((key) => erasedAt.has(key));
    const isAnothers =
      arrival.item.type === 'payment' &&
      erased.every((key) => key.startsWith('visitor:')) &&
      keys.some(isCustomerKey);
    if (isAnothers && erased.some((key) => !isAfter(arrival, erasedAt.get(key)!)))
      return { ...arrival.item, visitor_id: undefined } as QueuedItem;
    if (erased.some((key) => key.startsWith('order:') || !isAfter(arrival, erasedAt.get(key)!))) return [];
    if (erased.length === 0 || !isFromProvider(arrival.item)) return arrival.item;
    if (isAnothers) return { ...arrival.item, visitor_id: undefined } as QueuedItem;
    return {
      ...arrival.item,
      visitor_id: undefined,
      customer_id: undefined,
      email_hash: undefined,
    } as QueuedItem;
  });
}

export async function screen(
  sql: Sql,
  site: Site,
  { resetAt, erasedAt, retentionDays }: Fence,
  arrivals: Arrival[],
): Promise<{ admitted: QueuedItem[]; expired: QueuedItem[] }> {
  const current = resetAt === null ? arrivals : arrivals.filter(({ queuedAt }) => queuedAt > resetAt);
  const items =
    erasedAt === null ? current.map(({ item }) => item) : await withoutErased(sql, site, erasedAt, current);
  if (retentionDays === null) return { admitted: items, expired: [] };
  const cutoff = cutoffOf(site.timezone, retentionDays);
  const isExpired = ({ at }: QueuedItem): boolean => at < cutoff;
  return { admitted: items.filter((item) => !isExpired(item)), expired: items.filter(isExpired) };
}
