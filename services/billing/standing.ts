/** What a customer's subscriptions at Stripe add up to. */
import type { Subscription } from '../../shared/api/billing';
import { TIER_KEYS, type PlanKey } from '../../shared/plans';
import type { Stripe } from '../stripe/stripe-sdk';
import { choiceOf } from './catalogue';

export const TRIAL_MARK = { footfall: 'trial' };

export interface StoredSubscription extends Subscription {
  id: string;
  item_id: string;
}

export interface Standing {
  plan: PlanKey;
  subscription: StoredSubscription | null;
  hasSubscribed: boolean;
  /** A trial or an unpaid subscription that a new one has replaced. Left alone, it could charge the new card. */
  replaced: string[];
}

/** Where a customer has several subscriptions, the first of these counts. */
const BEST_FIRST: Subscription['status'][] = ['active', 'trialing', 'past_due', 'trial', 'unpaid'];

/** It has a card, and Checkout would make a second one. */
export const isBought = (subscription: Subscription | null): boolean =>
  subscription !== null && !['trial', 'unpaid'].includes(subscription.status);

const timeOf = (seconds: number): string => new Date(seconds * 1000).toISOString();

function read(subscription: Stripe.Subscription): StoredSubscription[] {
  const { id, items, metadata, cancel_at, cancel_at_period_end } = subscription;
  const isTrial = subscription.status === 'trialing' && metadata.footfall === TRIAL_MARK.footfall;
  const status = isTrial ? 'trial' : BEST_FIRST.find((known) => known === subscription.status);
  return items.data.flatMap(({ id: item_id, price, current_period_end }) => {
    const choice = choiceOf(price);
    if (!choice || !status) return [];
    const cancelsAt = cancel_at ?? (cancel_at_period_end ? current_period_end : null);
    return {
      ...{ id, item_id, status, ...choice },
      price: (price.unit_amount ?? 0) / 100,
      period_ends_at: timeOf(current_period_end),
      cancels_at: cancelsAt === null ? null : timeOf(cancelsAt),
    };
  });
}

export function standingOf(subscriptions: Stripe.Subscription[]): Standing {
  const [best = null, ...others] = subscriptions
    .flatMap(read)
    .sort(
      (a, b) =>
        BEST_FIRST.indexOf(a.status) - BEST_FIRST.indexOf(b.status) ||
        TIER_KEYS.indexOf(b.tier) - TIER_KEYS.indexOf(a.tier),
    );
  return {
    // The plan stays for as long as Stripe retries a failed payment.
    plan: best && best.status !== 'unpaid' ? best.tier : 'free',
    subscription: best,
    hasSubscribed: subscriptions.some(({ status }) => !status.startsWith('incomplete')),
    replaced: isBought(best) ? others.filter((other) => !isBought(other)).map(({ id }) => id) : [],
  };
}
