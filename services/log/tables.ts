/** The append-only tables from which everything else is derived. */
import { ARRIVAL_DIMENSIONS, type ArrivalDimension } from '../../shared/catalogue';
import { Table } from '../database/table';
import type { QueuedEvent } from '../queue/jobs';
import type { MoneyRecord } from '../revenue/records';

export const PAGEVIEW = 'pageview';
export const OUTBOUND_LINK = 'outbound_link';

export type LogRow = Partial<Record<ArrivalDimension, string | null>> & {
  visitor: number;
  at: number;
  type: QueuedEvent['type'];
  event_id: string;
  name: string;
  url: string;
  page: string;
  hostname: string;
  referrer_url?: string;
  page_title?: string;
  ip?: string;
  user_agent_hash?: string;
  touch_points?: number;
  pageview_id?: string;
  scroll_depth?: number;
  engagement_time_ms?: number;
  /** As JSON. */
  properties?: string;
  import_id?: string;
  /** As JSON: the page, channel and channel group before the site's rules changed one. */
  unmended?: string;
  /** See `isSettled`. */
  mark?: number;
};

export const EVENTS = new Table<LogRow>('events', [
  'visitor',
  'at',
  'type',
  'event_id',
  'name',
  'url',
  'page',
  'hostname',
  'referrer_url',
  'page_title',
  'ip',
  'user_agent_hash',
  'touch_points',
  'pageview_id',
  'scroll_depth',
  'engagement_time_ms',
  'properties',
  'import_id',
  'unmended',
  'mark',
  ...ARRIVAL_DIMENSIONS,
]);

export const MONEY_RECORDS = new Table<MoneyRecord>('money_records', [
  'record_id',
  'source',
  'kind',
  'order_key',
  'refund_id',
  'at',
  'amount',
  'currency',
  'visitor',
  'customer_id',
  'email_hash',
  'provider',
  'aliases',
  'revision',
  'items',
]);
