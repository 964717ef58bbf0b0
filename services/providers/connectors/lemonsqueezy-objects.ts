/** Lemon Squeezy's objects, as far as they are read, and what each says about money. */
import { z } from 'zod';
import { toMajor } from '../../money/money';
import type { Finding, FoundPayment } from '../connector';
import { instant, lifeOf, ownOrderIn, present, visitorIn } from './reading';

const id = z.union([z.string(), z.number()]).transform(String);

const common = z.object({
  store_id: id,
  customer_id: id.nullish(),
  status: z.string(),
  created_at: instant,
  updated_at: instant,
  test_mode: z.boolean().default(false),
});

const bill = common.extend({
  user_email: z.string().nullish(),
  currency: z.string(),
  currency_rate: z.coerce.number().catch(0),
  total: z.number(),
  total_usd: z.number().catch(0),
  refunded_amount: z.number().nullish(),
  refunded_at: instant.nullish(),
});
type Bill = z.output<typeof bill>;

const orderItem = z.object({ product_name: z.string(), price: z.number(), quantity: z.number().nullish() });

export const resourceSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('orders'),
    id,
    attributes: bill.extend({ identifier: z.string(), first_order_item: orderItem.nullish() }),
  }),
  z.object({
    type: z.literal('subscription-invoices'),
    id,
    attributes: bill.extend({ billing_reason: z.string() }),
  }),
  z.object({
    type: z.literal('subscriptions'),
    id,
    attributes: common.extend({ ends_at: instant.nullish() }),
  }),
]);
export type Resource = z.output<typeof resourceSchema>;

/**
 * Amounts are documented as cents in every currency. For one that has no cents, or has thousandths, the total in
 * dollars and the rate show which unit is meant.
 */
function unitsPerMajor({ currency, total, total_usd, currency_rate }: Bill): number {
  const iso = Math.round(1 / toMajor(1, currency.toUpperCase()));
  const implied = (100 * total * currency_rate) / total_usd;
  return implied > iso / 2 && implied < iso * 2 ? iso : 100;
}

type Own = Pick<FoundPayment, 'kind' | 'transaction_id' | 'aliases' | 'items' | 'visitor_id'>;

function paymentsOf(paid: Bill, own: Own): FoundPayment[] {
  const isAllBack = paid.status === 'refunded' || paid.status === 'fraudulent';
  if (!(isAllBack || paid.status === 'paid' || paid.status === 'partial_refund') || paid.total <= 0)
    return [];
  const units = unitsPerMajor(paid);
  const shared = {
    transaction_id: own.transaction_id,
    currency: paid.currency,
    customer_id: paid.customer_id ?? undefined,
    test: paid.test_mode,
  };
  const sale: FoundPayment = {
    ...shared,
    ...own,
    amount: paid.total / units,
    at: paid.created_at,
    email: paid.user_email ?? undefined,
    // Only webhooks carry the checkout's custom data, so a sync must not outrank them.
    revision: own.visitor_id ? 2 : 1,
  };
  const refunded = isAllBack ? paid.total : (paid.refunded_amount ?? 0);
  if (refunded <= 0) return [sale];
  return [
    sale,
    {
      ...shared,
      kind: 'refund',
      amount: refunded / units,
      isRunningTotal: true,
      ofRenewal: own.kind === 'renewal',
      at: paid.refunded_at ?? paid.updated_at,
    },
  ];
}

export function findingsOf(
  { type, id, attributes }: Resource,
  custom?: Record<string, unknown> | null,
): Finding[] {
  switch (type) {
    case 'orders': {
      const item = attributes.first_order_item;
      const units = unitsPerMajor(attributes);
      return paymentsOf(attributes, {
        kind: 'sale',
        transaction_id: id,
        aliases: present(attributes.identifier, ownOrderIn(false, custom)),
        visitor_id: visitorIn(custom),
        items: item
          ? [{ name: item.product_name, quantity: item.quantity || 1, price: item.price / units }]
          : undefined,
      });
    }
    case 'subscription-invoices':
      // A subscription's first invoice is its order again. Invoices are numbered apart from orders.
      if (attributes.billing_reason === 'initial') return [];
      return paymentsOf(attributes, {
        kind: 'renewal',
        transaction_id: `invoice_${id}`,
        visitor_id: visitorIn(custom),
      });
    case 'subscriptions': {
      const { customer_id, test_mode, created_at, status, ends_at, updated_at } = attributes;
      const own = { subscription_id: id, customer_id: customer_id ?? undefined, test: test_mode };
      return lifeOf(own, created_at, status === 'expired' ? (ends_at ?? updated_at) : null);
    }
  }
}
