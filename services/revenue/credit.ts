/** The revenue rules of `docs/metrics.md`: which records count, and which visit earned each. */
import { DAY } from '../time/span';
import type { MoneyKind, MoneyRecord } from './records';

export const LOOKBACK = 90 * DAY;

export interface CandidateVisit {
  started_at: number;
  has_channel: boolean;
}

interface Earner {
  visitor: number | null;
  visit_started_at: number | null;
}

export interface Credit extends Earner {
  order_key: string;
  record_id: string;
  kind: MoneyKind;
  at: number;
  amount: number;
  currency: string;
  verified: boolean;
}

const NOBODY: Earner = { visitor: null, visit_started_at: null };

/** What identifies a customer, the surest first. */
const CUSTOMER_KEYS = ['customer_id', 'email_hash', 'visitor'] as const;

const isPayment = (record: MoneyRecord): boolean => record.source === 'payment';
const byTime = (a: MoneyRecord, b: MoneyRecord): number =>
  a.at - b.at || (a.record_id < b.record_id ? -1 : 1);

/** One record for each key: a payment before an event, then the earliest. The others fill in what it lacks. */
function winners(records: MoneyRecord[], keyOf: (record: MoneyRecord) => string): MoneyRecord[] {
  const chosen = new Map<string, MoneyRecord>();
  for (const record of records.toSorted(
    (a, b) => Number(isPayment(b)) - Number(isPayment(a)) || byTime(a, b),
  )) {
    const winner = chosen.get(keyOf(record));
    if (!winner) {
      chosen.set(keyOf(record), { ...record });
      continue;
    }
    winner.visitor ??= record.visitor;
    winner.customer_id ??= record.customer_id;
    winner.email_hash ??= record.email_hash;
  }
  return [...chosen.values()].sort(byTime);
}

function countedRefunds(records: MoneyRecord[]): MoneyRecord[] {
  const refunds = records.filter(({ kind }) => kind === 'refund');
  const byPayment = new Set(refunds.filter(isPayment).map(({ order_key }) => order_key));
  return winners(
    refunds.filter((refund) => isPayment(refund) || !byPayment.has(refund.order_key)),
    (refund) => JSON.stringify([refund.order_key, refund.refund_id]),
  );
}

/** The latest visit with a channel, else the latest. */
function ownEarner({ visitor, at }: MoneyRecord, visits: Map<number, CandidateVisit[]>): Earner {
  const own = (visitor !== null && visits.get(visitor)) || [];
  const recent = own.filter(({ started_at }) => started_at <= at && at - started_at <= LOOKBACK);
  const visit = recent.findLast(({ has_channel }) => has_channel) ?? recent.at(-1);
  return visit ? { visitor, visit_started_at: visit.started_at } : NOBODY;
}

/**
 * `records` must hold every record that shares an order, a customer or a visitor with another of them.
 * `visits` lists each visitor's visits, oldest first. The order of `records` has no effect.
 */
export function assignCredit(records: MoneyRecord[], visits: Map<number, CandidateVisit[]>): Credit[] {
  const sales = winners(
    records.filter(({ kind }) => kind !== 'refund'),
    ({ order_key }) => order_key,
  );
  const ofOrder = new Map<string, Earner>();
  const ofFirstPayment = new Map<string, Earner>();

  for (const sale of sales) {
    const customer = CUSTOMER_KEYS.filter((key) => sale[key] !== null).map((key) => `${key} ${sale[key]}`);
    const first =
      sale.kind === 'renewal' ? customer.map((key) => ofFirstPayment.get(key)).find(Boolean) : undefined;
    const earner = first ?? ownEarner(sale, visits);
    ofOrder.set(sale.order_key, earner);
    for (const key of customer) if (!ofFirstPayment.has(key)) ofFirstPayment.set(key, earner);
  }

  const saleOf = new Map(sales.map((sale) => [sale.order_key, sale]));
  return [...sales, ...countedRefunds(records)].flatMap((record) => {
    const sale = saleOf.get(record.order_key);
    const { amount, currency } =
      record.amount === null && sale ? { ...sale, amount: 0 - sale.amount! } : record;
    if (amount === null) return [];
    const { order_key, record_id, kind, at, source } = record;
    const earner = ofOrder.get(order_key) ?? ownEarner(record, visits);
    return { order_key, record_id, kind, at, amount, currency, verified: source !== 'browser', ...earner };
  });
}
