/** Turns an archive's rows back into entries of the log, without what the site has erased or no longer keeps. */
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import type { Sql } from '../database/database';
import type { Enrichment } from '../enrich/enriched';
import { truncateAddress } from '../ingest/anonymiser';
import type { Fence } from '../log/fence';
import type { LogEntry } from '../log/log-entry';
import type { QueuedEvent, QueuedItem } from '../queue/jobs';
import type { QueuedPayment } from '../queue/queued-payment';
import { screen } from '../removal/screen';
import type { Site } from '../sites/site';
import { ofVisitor } from '../visits/visit';
import type { EventRow, PaymentRow } from './format/tables';

export type Restored = (QueuedEvent & { row: EventRow }) | (QueuedPayment & { row: PaymentRow });

/** `importIds` gives the id that one of the archive's imports has on this site. */
export function restoredEvent(row: EventRow, importIds: Map<string, string>): Restored {
  return {
    row,
    type: row.type,
    at: row.at,
    event_id: row.event_id,
    event_name: row.name,
    visitor_id: row.visitor_id,
    url: row.url,
    // Only its money asks, and that is among the payments.
    from_browser: false,
    referrer: row.referrer_url ?? undefined,
    page_title: row.page_title ?? undefined,
    user_agent: row.user_agent ?? undefined,
    ip: truncateAddress(row.ip ?? ''),
    touch_points: row.touch_points ?? undefined,
    pageview_id: row.pageview_id ?? undefined,
    scroll_depth: row.scroll_depth ?? undefined,
    engagement_time_ms: row.engagement_time_ms ?? undefined,
    properties: row.properties ? (JSON.parse(row.properties) as Record<string, unknown>) : undefined,
    import_id: row.import_id ? (importIds.get(row.import_id) ?? row.import_id) : undefined,
  };
}

const orderOf = (key: string): string => key.replace(/^order:/, '');

/** With the fields by which an erasure knows a payment. */
export function restoredPayment(row: PaymentRow): Restored {
  return {
    row,
    type: 'payment',
    kind: row.kind,
    at: row.at,
    amount: 0,
    currency: row.currency,
    transaction_id: orderOf(row.order_key),
    aliases: (JSON.parse(row.aliases ?? '[]') as string[]).map(orderOf),
    visitor_id: row.visitor_id ?? undefined,
    customer_id: row.customer_id ?? undefined,
    email_hash: row.email_hash ?? undefined,
  };
}

function entryOf(item: Restored): LogEntry {
  if (item.type === 'payment') {
    const { row, visitor_id, customer_id = null, email_hash = null } = item;
    return { money: { ...row, visitor_id, customer_id, email_hash } };
  }
  const { row } = item;
  const enrichment = { page: row.page, hostname: row.hostname } as Enrichment;
  for (const name of ARRIVAL_DIMENSIONS) enrichment[name] = row[name];
  return { event: item, enrichment };
}

export async function admittedEntries(
  sql: Sql,
  site: Site,
  fence: Fence,
  items: Restored[],
): Promise<LogEntry[]> {
  const arrivals = items.map((item: QueuedItem) => ({ item, queuedAt: Infinity }));
  return (await screen(sql, site, fence, arrivals)).admitted.map((item) => entryOf(item as Restored));
}

/** An event's money travels apart from it, and must not count where the site has deleted or dropped that event. */
export async function withoutSpamMoney(sql: Sql, site: Site, entries: LogEntry[]): Promise<LogEntry[]> {
  const ofEvents = entries.flatMap(({ money }) =>
    money?.visitor_id && money.record_id.startsWith('event:') ? money : [],
  );
  if (ofEvents.length === 0) return entries;
  const spam = await sql.query<{ id: string }>(
    `SELECT 'event:' || sent.id AS id FROM unnest($2::text[], $3::text[], $4::bigint[]) sent (id, who, ms)
     WHERE EXISTS (SELECT FROM seen_events WHERE project_id = $1 AND event_id = sent.id OFFSET 0) AND NOT EXISTS (
       SELECT FROM visitors v, events e WHERE v.project_id = $1 AND v.visitor_id = who
         AND ${ofVisitor('e', '$1', 'v.number')} AND e.at = from_ms(ms) AND e.event_id = sent.id OFFSET 0
     )`,
    [
      site.id,
      ofEvents.map(({ record_id }) => record_id.slice('event:'.length)),
      ofEvents.map(({ visitor_id }) => visitor_id),
      ofEvents.map(({ at }) => at),
    ],
  );
  const ids = new Set(spam.map(({ id }) => id));
  return entries.filter(({ money }) => !money || !ids.has(money.record_id));
}
