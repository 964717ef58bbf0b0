/** Paddle Billing's objects, as far as they are read, and what each says about money. */
import { z } from 'zod';
import { toMajor } from '../../money/money';
import { HOUR } from '../../time/span';
import type { FoundChange, FoundPayment } from '../connector';
import { instant, lifeOf, metadata, ownOrderIn, present, takenOrReturned, visitorIn } from './reading';

/** Text, in ISO's minor units. */
const minor = z
  .string()
  .regex(/^-?\d+$/)
  .transform(Number);

const stamped = z.object({ id: z.string(), created_at: instant, updated_at: instant.nullish() });
export type Stamped = z.output<typeof stamped>;

const lineItem = z.object({
  quantity: z.number(),
  unit_totals: z.object({ subtotal: minor }).nullish(),
  product: z.object({ name: z.string() }).nullish(),
});

export const transactionSchema = stamped.extend({
  status: z.string(),
  origin: z.string(),
  currency_code: z.string(),
  customer_id: z.string().nullish(),
  customer: z.object({ email: z.string().nullish(), custom_data: metadata }).nullish(),
  custom_data: metadata,
  subscription_id: z.string().nullish(),
  billing_period: z.object({ starts_at: instant }).nullish(),
  items: z
    .array(z.object({ price: z.object({ trial_period: z.unknown().optional() }).nullish() }))
    .default([]),
  billed_at: instant.nullish(),
  payments: z.array(z.object({ captured_at: instant.nullish() })).default([]),
  details: z.object({ totals: z.object({ grand_total: minor }), line_items: z.array(lineItem).default([]) }),
});
export type Transaction = z.output<typeof transactionSchema>;

export const adjustmentSchema = stamped.extend({
  action: z.string(),
  status: z.string(),
  transaction_id: z.string(),
  customer_id: z.string().nullish(),
  currency_code: z.string(),
  totals: z.object({ total: minor }),
});
export type Adjustment = z.output<typeof adjustmentSchema>;

export const subscriptionSchema = stamped.extend({
  customer_id: z.string(),
  started_at: instant.nullish(),
  first_billed_at: instant.nullish(),
  canceled_at: instant.nullish(),
});
export type Subscription = z.output<typeof subscriptionSchema>;

/** Only its subscription can say whether it does. */
export const mayEndTrial = ({ origin, items }: Transaction): boolean =>
  origin === 'subscription_recurring' && items.some(({ price }) => price?.trial_period);

/** Paddle bills the first payment after a free trial as recurring, but it is the sale. */
function isRenewal(transaction: Transaction, subscriptions: Subscription[]): boolean {
  const { origin, subscription_id, billing_period, created_at } = transaction;
  const firstBilled = subscriptions.find(({ id }) => id === subscription_id)?.first_billed_at ?? 0;
  const isFirst = Math.abs((billing_period?.starts_at ?? created_at) - firstBilled) < 12 * HOUR;
  return origin.startsWith('subscription_') && !(mayEndTrial(transaction) && isFirst);
}

export function salesOf(
  transaction: Transaction,
  subscriptions: Subscription[],
  test: boolean,
): FoundPayment[] {
  const { status, details, currency_code: currency, custom_data, customer } = transaction;
  if (!['paid', 'completed'].includes(status) || details.totals.grand_total <= 0) return [];
  const renews = isRenewal(transaction, subscriptions);
  const capturedAt = transaction.payments.find(({ captured_at }) => captured_at)?.captured_at;
  return [
    {
      kind: renews ? 'renewal' : 'sale',
      transaction_id: transaction.id,
      aliases: present(ownOrderIn(renews, custom_data)),
      amount: toMajor(details.totals.grand_total, currency),
      currency,
      at: capturedAt ?? transaction.billed_at ?? transaction.created_at,
      visitor_id: visitorIn(custom_data, customer?.custom_data),
      customer_id: transaction.customer_id ?? undefined,
      email: customer?.email ?? undefined,
      items: details.line_items
        .filter(({ quantity }) => quantity > 0)
        .map(({ product, quantity, unit_totals }) => ({
          name: product?.name ?? '',
          quantity,
          price: unit_totals ? toMajor(unit_totals.subtotal, currency) : undefined,
        })),
      revision: status === 'completed' ? 2 : 1,
      test,
    },
  ];
}

/** Paddle pays the buyer back on a chargeback warning too. A credit only lowers what is still to pay. */
export const hasMoved = ({ action, status }: Adjustment): boolean =>
  ['refund', 'chargeback', 'chargeback_warning'].includes(action) &&
  ['approved', 'reversed'].includes(status);

/** It is not counted itself: the adjustment that it undoes is withdrawn. */
export const undoesAnother = ({ action }: Adjustment): boolean => /^chargeback.*_reverse$/.test(action);

/** Paddle promises the status `reversed` for a chargeback, but not for a warning. */
const isUndone = ({ status, action, transaction_id, id }: Adjustment, others: Adjustment[]): boolean =>
  status === 'reversed' ||
  others.some(
    (other) =>
      other.action === `${action}_reverse` && other.transaction_id === transaction_id && other.id > id,
  );

export function refundOf(adjustment: Adjustment, others: Adjustment[], test: boolean): FoundPayment {
  const { id, transaction_id, totals, currency_code: currency, created_at, customer_id } = adjustment;
  return {
    kind: 'refund',
    transaction_id,
    refund_id: id,
    ...takenOrReturned(toMajor(Math.abs(totals.total), currency), isUndone(adjustment, others)),
    currency,
    at: created_at,
    customer_id: customer_id ?? undefined,
    test,
  };
}

export function changesOf(subscription: Subscription, test: boolean): FoundChange[] {
  const { id, customer_id, started_at, canceled_at } = subscription;
  return lifeOf({ subscription_id: id, customer_id, test }, started_at, canceled_at);
}
