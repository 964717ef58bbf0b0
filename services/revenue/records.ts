/** Turns payments and events into money records. Which of them count is decided later, in `credit.ts`. */
import { createHash } from 'node:crypto';
import { isCurrency, toMinor } from '../money/money';
import type { QueuedEvent } from '../queue/jobs';
import type { QueuedPayment } from '../queue/queued-payment';
import { itemsOf } from './items';

export type MoneyKind = QueuedPayment['kind'];

export interface MoneyRecord {
  record_id: string;
  /** The payments API or a provider, an event sent with a key, or a beacon. */
  source: 'payment' | 'server' | 'browser';
  kind: MoneyKind;
  /** The same for a sale, every report of it, and its refunds. */
  order_key: string;
  refund_id: string | null;
  at: number;
  /** In minor units of `currency`, and negative for a refund. `null` refunds the whole sale. */
  amount: number | null;
  currency: string;
  visitor: number | null;
  customer_id: string | null;
  email_hash: string | null;
  provider: string | null;
  /** The sale's other order keys, as JSON. */
  aliases: string | null;
  revision: number | null;
  /** As JSON. */
  items: string | null;
}

const listAsJson = (list: unknown[]): string | null => (list.length > 0 ? JSON.stringify(list) : null);

/** A record whose visitor has no number yet. */
export type NewMoneyRecord = Omit<MoneyRecord, 'visitor'> & { visitor_id: string | undefined };

const signed = (kind: MoneyKind, amount: number, currency: string): number =>
  toMinor(kind === 'refund' ? -Math.abs(amount) : amount, currency);

export function recordOfPayment(payment: QueuedPayment): NewMoneyRecord {
  const record = {
    source: 'payment' as const,
    kind: payment.kind,
    order_key: `order:${payment.transaction_id}`,
    refund_id: payment.refund_id ?? null,
    at: payment.at,
    amount: signed(payment.kind, payment.amount, payment.currency),
    currency: payment.currency,
    visitor_id: payment.visitor_id,
    customer_id: payment.customer_id ?? null,
    email_hash: payment.email_hash ?? null,
  };
  const aliases = new Set(payment.aliases?.filter((alias) => alias && alias !== payment.transaction_id));
  const extras = {
    provider: payment.provider ?? null,
    aliases: listAsJson([...aliases].sort().map((alias) => `order:${alias}`)),
    revision: payment.revision ?? null,
    items: listAsJson(itemsOf(payment.items)),
  };
  // Named by its content: a repeat is dropped, and differing reports are all kept, whatever their order.
  // Absent extras are no part of the name, which must stay that of records already stored.
  const given = Object.entries(extras).filter(([, value]) => value !== null);
  const content = JSON.stringify({ ...record, ...Object.fromEntries(given) });
  const digest = createHash('sha256').update(content).digest().toString('base64url', 0, 16);
  return { ...record, ...extras, record_id: `payment:${digest}` };
}

export const textOf = (value: unknown): string | null =>
  (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : null;

/** Ingest has checked the properties that are read here, but another tool's event may hold money that cannot be read. */
export function recordOfEvent(event: QueuedEvent, siteCurrency: string): NewMoneyRecord | undefined {
  const properties = event.properties ?? {};
  const { revenue } = properties;
  const order = textOf(properties.order_id);
  const hasAmount = typeof revenue === 'number';
  const statesAmount = Boolean(revenue ?? properties.unreadable_revenue);
  const refundsAll = event.event_name === 'refund' && order !== null && !statesAmount;
  if (event.type !== 'event' || !(hasAmount || refundsAll)) return undefined;

  const isRefund = event.event_name === 'refund' || (hasAmount && revenue < 0);
  const kind = isRefund ? 'refund' : event.event_name === 'subscription_renewal' ? 'renewal' : 'sale';
  const currency = textOf(properties.currency)?.trim().toUpperCase() ?? siteCurrency;
  if (!isCurrency(currency)) return undefined;
  return {
    record_id: `event:${event.event_id}`,
    source: event.from_browser ? 'browser' : 'server',
    kind,
    order_key: order === null ? `event:${event.event_id}` : `order:${order}`,
    refund_id: textOf(properties.refund_id),
    at: event.at,
    amount: hasAmount ? signed(kind, revenue, currency) : null,
    currency,
    visitor_id: event.visitor_id,
    customer_id: textOf(properties.customer_id),
    email_hash: textOf(properties.email_hash),
    provider: null,
    aliases: null,
    revision: null,
    items: listAsJson(itemsOf(properties.items)),
  };
}
