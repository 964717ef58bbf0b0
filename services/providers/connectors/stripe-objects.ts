/** Turns Stripe's refunds, disputes, subscriptions and events into findings. */
import { expanded, idOf, type Stripe } from '../../stripe/stripe-sdk';
import type { Account, Finding, FoundChange, FoundPayment } from '../connector';
import { hasStatus } from '../provider-error';
import { lifeOf, present, takenOrReturned } from './reading';
import { saleIdOf, type Ask } from './stripe-api';
import { chargeIdOfSession, salesOf } from './stripe-sales';
import { fromStripeUnits } from './stripe-units';

type Reversal = Stripe.Refund | Stripe.Dispute;

/** How much is gone, in Stripe's units. A later state has a higher revision. `undefined` if no money has moved. */
type Loss = { amount: number; revision: number } | undefined;

/** Funds can come back in part, or be withdrawn again on appeal. They move in the account's currency. */
function lossOfDispute({ amount, status, balance_transactions }: Stripe.Dispute): Loss {
  const withdrawals = balance_transactions.map((move) => -move.amount);
  const largest = Math.max(0, ...withdrawals);
  if (largest === 0) return undefined;
  const isWon = status === 'won';
  const share = isWon ? 0 : withdrawals.reduce((sum, each) => sum + each) / largest;
  return {
    amount: Math.round(amount * Math.min(Math.max(share, 0), 1)),
    revision: 2 * withdrawals.length + Number(isWon),
  };
}

/** Older accounts show the release of an uncaptured amount as a refund, with no balance transaction. */
function lossOfRefund({ amount, status, balance_transaction }: Stripe.Refund): Loss {
  const isReturned = status === 'failed' || status === 'canceled';
  if (!isReturned && (balance_transaction === null || status === 'requires_action')) return undefined;
  return takenOrReturned(amount, isReturned);
}

/** Each needs its charge expanded. */
export async function refundsOf(ask: Ask, account: Account, reversals: Reversal[]): Promise<FoundPayment[]> {
  const moved = reversals.flatMap((reversal) => {
    const loss = reversal.object === 'dispute' ? lossOfDispute(reversal) : lossOfRefund(reversal);
    return reversal.charge && loss ? { ...reversal, ...loss } : [];
  });
  const charges = present(...moved.map(({ charge }) => expanded(charge)));
  const sales = account.includeRenewals ? [] : await salesOf(ask, charges);
  return moved.map((reversal) => {
    const { id, charge, amount, revision, currency, created } = reversal;
    const saleId = saleIdOf(reversal.payment_intent, charge)!;
    return {
      kind: 'refund',
      transaction_id: saleId,
      aliases: present(idOf(charge)),
      refund_id: id,
      amount: fromStripeUnits(amount, currency),
      revision,
      currency,
      at: created * 1000,
      customer_id: idOf(expanded(charge)?.customer),
      ofRenewal: sales.some(({ transaction_id, kind }) => transaction_id === saleId && kind === 'renewal'),
      test: account.testMode,
    };
  });
}

export function changesOf(subscription: Stripe.Subscription): FoundChange[] {
  const { id, status, customer, livemode, start_date, ended_at } = subscription;
  if (status === 'incomplete' || status === 'incomplete_expired') return [];
  const own = { subscription_id: id, customer_id: idOf(customer), test: !livemode };
  return lifeOf(own, start_date * 1000, ended_at && ended_at * 1000);
}

/** Deleting a sandbox's test data leaves events whose objects are gone. */
const unlessGone = <Value>(asking: Promise<Value>): Promise<Value | undefined> =>
  asking.catch((error: unknown) => {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  });

/** An event has the shape of the account's API version, and may be stale. So its object is asked for again. */
export async function findingsOfEvents(
  ask: Ask,
  account: Account,
  objects: { object: string; id?: string }[],
): Promise<Finding[]> {
  async function each<Value>(
    kind: string,
    read: (id: string) => Promise<Value | undefined>,
    more: string[] = [],
  ): Promise<Value[]> {
    const ids = present(...objects.map(({ object, id }) => object === kind && id), ...more);
    const values: (Value | undefined)[] = [];
    for (const id of new Set(ids)) values.push(await unlessGone(read(id)));
    return present(...values);
  }

  const withCharge = { expand: ['charge'] };
  const ofSessions = await each('checkout.session', (id) => chargeIdOfSession(ask, id));
  const charges = await each(
    'charge',
    (id) => ask('charges', (stripe) => stripe.charges.retrieve(id)),
    ofSessions,
  );
  const refunds = await each('refund', (id) =>
    ask('refunds', (stripe) => stripe.refunds.retrieve(id, withCharge)),
  );
  const disputes = await each('dispute', (id) =>
    ask('disputes', (stripe) => stripe.disputes.retrieve(id, withCharge)),
  );
  const subscriptions = await each('subscription', (id) =>
    ask('subscriptions', (stripe) => stripe.subscriptions.retrieve(id)),
  );
  return [
    ...(await salesOf(ask, charges)),
    ...(await refundsOf(ask, account, [...refunds, ...disputes])),
    ...subscriptions.flatMap(changesOf),
  ];
}
