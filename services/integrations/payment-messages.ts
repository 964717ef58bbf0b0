/** One message for each sale and each refund, however many sources tell of it and under whichever of its ids. */
import type { Sql } from '../database/database';
import { digitsOf, toMajor } from '../money/money';
import type { NewMoneyRecord } from '../revenue/records';
import type { Site } from '../sites/site';
import type { Message } from './message';

const WORDS = { sale: 'Payment received', renewal: 'Renewal received', refund: 'Payment refunded' };

const orderKeysOf = ({ order_key, aliases }: NewMoneyRecord): string[] => [
  order_key,
  ...(JSON.parse(aliases ?? '[]') as string[]),
];
const occurrence = (orderKey: string, isRefund: boolean, refundId: string | null): string =>
  JSON.stringify([orderKey, isRefund, isRefund && refundId]);

function messageOf(record: NewMoneyRecord, link: string): Message {
  const { kind, order_key, refund_id, at, currency, provider, customer_id, visitor_id } = record;
  const amount = toMajor(Math.abs(record.amount!), currency);
  const source = provider ?? (record.source === 'payment' ? 'api' : 'event');
  const transaction_id = order_key.startsWith('order:') ? order_key.slice('order:'.length) : null;
  return {
    key: occurrence(order_key, kind === 'refund', refund_id),
    type: kind === 'refund' ? 'payment.refunded' : 'payment.received',
    at,
    title: `${WORDS[kind]}: ${amount.toFixed(digitsOf(currency))} ${currency}`,
    text: transaction_id ? `Transaction ${transaction_id}` : 'Sent as an event',
    link,
    data: {
      transaction_id,
      refund_id,
      amount,
      currency,
      renewal: kind === 'renewal',
      source,
      customer_id,
      visitor_id: visitor_id ?? null,
    },
    visitorId: visitor_id,
    orderKeys: orderKeysOf(record),
  };
}

/** Anyone can send a beacon, so its revenue is not announced as a payment. */
export async function paymentMessages(
  sql: Sql,
  site: Site,
  all: NewMoneyRecord[],
  link: string,
): Promise<Message[]> {
  const records = all.filter(({ source, amount }) => source !== 'browser' && amount);
  if (records.length === 0) return [];
  const earlier = await sql.query<{ key: string; type: Message['type']; refund_id: string | null }>(
    `SELECT unnest(order_keys) AS key, type, message #>> '{data,refund_id}' AS refund_id FROM deliveries
     WHERE project_id = $1 AND order_keys && $2`,
    [site.id, records.flatMap(orderKeysOf)],
  );
  const told = new Set(
    earlier.map(({ key, type, refund_id }) => occurrence(key, type === 'payment.refunded', refund_id)),
  );
  return records.flatMap((record) => {
    const names = orderKeysOf(record).map((key) =>
      occurrence(key, record.kind === 'refund', record.refund_id),
    );
    const isTold = names.some((name) => told.has(name));
    for (const name of names) told.add(name);
    return isTold ? [] : messageOf(record, link);
  });
}
