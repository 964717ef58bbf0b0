/** What a user can ask of Stripe. Each change reads Stripe first, since a webhook may still be on its way. */
import { Injectable } from '@nestjs/common';
import type {
  ChangePreview,
  ChangeResult,
  Invoice,
  Payer,
  PlanChoice,
  StripePage,
} from '../../shared/api/billing';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';
import { toMajor } from '../money/money';
import { expanded, type Stripe } from '../stripe/stripe-sdk';
import { HOUR } from '../time/span';
import { BillingAccounts, type BillingState } from './billing-accounts';
import { findPortal, priceIdOf } from './catalogue';
import { isBought, TRIAL_MARK, type StoredSubscription } from './standing';
import { orNull, StripeGateway } from './stripe-gateway';
import { StripeSync } from './stripe-sync';

/** Checkout takes no trial that ends within 48 hours. */
const SHORTEST_TRIAL = 49 * HOUR;

function changeable({ subscription }: BillingState, { tier, period }: PlanChoice): StoredSubscription {
  if (!subscription) throw new Problem(409, 'There is no subscription to change. Subscribe first.');
  if (['past_due', 'unpaid'].includes(subscription.status))
    throw new Problem(409, 'Pay the open invoice before you change your plan.');
  if (subscription.tier === tier && subscription.period === period)
    throw new Problem(409, 'That is your plan already.');
  return subscription;
}

/** The preview and the change share these, so that they cannot differ. Another period starts a new cycle. */
async function changeOf(
  stripe: Stripe,
  current: StoredSubscription,
  choice: PlanChoice,
): Promise<PlanChange> {
  const restarts = current.status === 'active' && current.period !== choice.period;
  return {
    items: [{ id: current.item_id, price: await priceIdOf(stripe, choice) }],
    proration_behavior: 'always_invoice',
    ...(restarts && { billing_cycle_anchor: { type: 'now' } }),
  };
}

interface PlanChange {
  items: { id: string; price: string }[];
  proration_behavior: 'always_invoice';
  billing_cycle_anchor?: { type: 'now' };
}

@Injectable()
export class SubscriptionsService {
  constructor(
    private readonly config: Config,
    private readonly accounts: BillingAccounts,
    private readonly gateway: StripeGateway,
    private readonly sync: StripeSync,
    private readonly address: PublicAddress,
  ) {}

  /** Stripe has no card, so it ends the subscription with the trial. */
  startTrial(payer: Payer, choice: PlanChoice): Promise<void> {
    const { trialDays } = this.config.billing;
    return this.change(payer, async (stripe) => {
      if (trialDays === 0) throw new Problem(409, 'This installation offers no trial.');
      const price = await priceIdOf(stripe, choice);
      const customer = await this.customerOf(stripe, payer);
      if ((await this.accounts.state(payer.id)).has_subscribed)
        throw new Problem(409, 'This account has had its trial.');
      await stripe.subscriptions.create({
        customer,
        items: [{ price }],
        metadata: TRIAL_MARK,
        trial_period_days: trialDays,
        trial_settings: { end_behavior: { missing_payment_method: 'cancel' } },
      });
      await this.sync.sync(payer.id);
    });
  }

  /** The rest of a trial carries over to the new subscription, which then replaces it. */
  checkout(payer: Payer, choice: PlanChoice): Promise<StripePage> {
    return this.change(payer, async (stripe) => {
      const price = await priceIdOf(stripe, choice);
      await this.closeCheckouts(stripe, payer);
      const customer = await this.customerOf(stripe, payer);
      const { subscription } = await this.accounts.state(payer.id);
      if (isBought(subscription))
        throw new Problem(409, 'This account has a subscription already. Change its plan instead.');

      const trialEnd =
        subscription?.status === 'trial' &&
        Math.max(Date.parse(subscription.period_ends_at), Date.now() + SHORTEST_TRIAL);
      const { url } = await stripe.checkout.sessions.create({
        mode: 'subscription',
        customer,
        line_items: [{ price, quantity: 1 }],
        allow_promotion_codes: true,
        ...(trialEnd && { subscription_data: { trial_end: Math.ceil(trialEnd / 1000) } }),
        success_url: this.backTo(payer, { from: 'checkout' }),
        cancel_url: this.backTo(payer, choice),
      });
      return { url: url! };
    });
  }

  preview(payer: Payer, choice: PlanChoice): Promise<ChangePreview> {
    return this.gateway.use(async (stripe) => {
      const current = changeable(await this.accounts.state(payer.id), choice);
      if (current.status !== 'active') return { due_now: 0, credit: 0 };
      const { amount_due, total } = await stripe.invoices.createPreview({
        subscription: current.id,
        subscription_details: await changeOf(stripe, current, choice),
      });
      return { due_now: amount_due / 100, credit: Math.max(-total, 0) / 100 };
    });
  }

  /** Stripe holds the change back until its invoice is paid, so a declined card leaves the plan as it was. */
  changePlan(payer: Payer, choice: PlanChoice): Promise<ChangeResult> {
    return this.change(payer, async (stripe) => {
      await this.sync.sync(payer.id);
      const current = changeable(await this.accounts.state(payer.id), choice);
      const { pending_update, latest_invoice } = await stripe.subscriptions.update(current.id, {
        ...(await changeOf(stripe, current, choice)),
        ...(current.status === 'active' && { payment_behavior: 'pending_if_incomplete' }),
        expand: ['latest_invoice'],
      });
      await this.sync.sync(payer.id);
      return { payment_url: (pending_update && expanded(latest_invoice)?.hosted_invoice_url) ?? null };
    });
  }

  portal(payer: Payer): Promise<StripePage> {
    return this.gateway.use(async (stripe) => {
      const customer = await this.sync.sync(payer.id);
      const { has_subscribed, subscription } = await this.accounts.state(payer.id);
      // A card that was added there would turn the trial into a paid plan, without a word of the price.
      if (!customer || !has_subscribed || subscription?.status === 'trial')
        throw new Problem(409, 'There is nothing to manage yet. Subscribe first.');
      const { url } = await stripe.billingPortal.sessions.create({
        customer,
        configuration: await findPortal(stripe),
        return_url: this.backTo(payer, { from: 'portal' }),
      });
      return { url };
    });
  }

  /** The latest 100, without drafts and the empty ones of a trial. */
  invoices(payer: Payer): Promise<Invoice[]> {
    return this.gateway.use(async (stripe) => {
      const { customer_id: customer } = await this.accounts.state(payer.id);
      const list = customer ? await orNull(stripe.invoices.list({ customer, limit: 100 })) : null;
      return (list?.data ?? [])
        .filter(({ status, subtotal }) => status !== 'draft' && subtotal !== 0)
        .map((invoice) => ({
          id: invoice.id,
          number: invoice.number,
          at: new Date(invoice.created * 1000).toISOString(),
          total: toMajor(invoice.total, invoice.currency.toUpperCase()),
          currency: invoice.currency.toUpperCase(),
          status: invoice.status ?? 'open',
          url: invoice.hosted_invoice_url ?? null,
          pdf_url: invoice.invoice_pdf ?? null,
        }));
    });
  }

  private change<Result>(payer: Payer, work: (stripe: Stripe) => Promise<Result>): Promise<Result> {
    return this.gateway.use((stripe) => this.accounts.inTurn(payer.id, () => work(stripe)));
  }

  /** Also brings the stored state up to date. */
  private async customerOf(stripe: Stripe, payer: Payer): Promise<string> {
    const known = await this.sync.sync(payer.id);
    if (known) return known;
    const { id } = await stripe.customers.create({
      email: payer.email,
      metadata: { footfall_account: payer.id },
    });
    await this.accounts.saveCustomer(payer, id);
    return id;
  }

  /** One that is still open in another tab could be paid too. */
  private async closeCheckouts(stripe: Stripe, payer: Payer): Promise<void> {
    const { customer_id: customer } = await this.accounts.state(payer.id);
    if (!customer) return;
    const open = await orNull(stripe.checkout.sessions.list({ customer, status: 'open', limit: 100 }));
    for (const { id } of open?.data ?? []) await stripe.checkout.sessions.expire(id);
  }

  private backTo({ id }: Payer, params: Record<string, string>): string {
    return `${this.address.url}/billing?${new URLSearchParams({ account: id, ...params })}`;
  }
}
