import { z } from 'zod';
import { PROVIDERS } from '../../../shared/providers';
import { isSignedByStripe, type Stripe } from '../../stripe/stripe-sdk';
import type { Account, Connector, Credentials, Feed, Finding, Reach, Webhook } from '../connector';
import { ProviderError } from '../provider-error';
import { shaped } from './rest-api';
import { openStripe, type Ask } from './stripe-api';
import { changesOf, findingsOfEvents, refundsOf } from './stripe-objects';
import { COMPLETE_SESSIONS, PAID_INVOICES, salesOf } from './stripe-sales';

const EVENTS = PROVIDERS.stripe.events;

const eventSchema = z.object({
  type: z.string(),
  livemode: z.boolean(),
  /** Set when the event is of an account connected to this one. */
  account: z.string().nullish(),
  data: z.object({ object: z.object({ object: z.string(), id: z.string().optional() }) }),
});

const after = (at: number): { created?: Stripe.RangeQueryParam } =>
  at > 0 ? { created: { gte: Math.floor(at / 1000) } } : {};

const ONE = { limit: 1 };
const PROBES: Record<string, (stripe: Stripe) => Promise<unknown>> = {
  charges: (stripe) => stripe.charges.list(ONE),
  refunds: (stripe) => stripe.refunds.list(ONE),
  disputes: (stripe) => stripe.disputes.list(ONE),
  subscriptions: (stripe) => stripe.subscriptions.list(ONE),
  invoices: (stripe) => stripe.invoices.list({ ...ONE, ...PAID_INVOICES }),
  'invoice payments': (stripe) => stripe.invoicePayments.list(ONE),
  'Checkout sessions': (stripe) => stripe.checkout.sessions.list({ ...ONE, ...COMPLETE_SESSIONS }),
  events: (stripe) => stripe.events.list(ONE),
};

export class StripeConnector implements Connector {
  /** The account's rate limit is shared with the shop's own checkout. */
  readonly pauseMs = 150;

  constructor(private readonly base: string | null) {}

  get isAvailable(): boolean {
    return this.base !== null;
  }

  async verify({ key }: Credentials): Promise<{ testMode: boolean }> {
    if (!/^[rs]k_/.test(key)) {
      const given = key.startsWith('pk_') ? 'This is a publishable key. ' : '';
      throw new ProviderError(
        'refused',
        `${given}Use a restricted key, which starts with rk_, or a secret key.`,
      );
    }
    const ask = await openStripe(this.base, key);
    for (const [what, probe] of Object.entries(PROBES)) await ask(what, probe);
    return { testMode: /^.k_test_/.test(key) };
  }

  /** After the backfill, the list of events tells of every change, however old its sale. */
  feeds(backfill: boolean): Feed[] {
    const expand = ['data.charge'];
    if (!backfill)
      return [
        this.feed(
          'events',
          (stripe, page, { since }) => stripe.events.list({ ...page, ...after(since!), types: EVENTS }),
          (ask, account, events) => this.translate(ask, account, events),
        ),
      ];
    return [
      this.feed(
        'charges',
        (stripe, page, { from }) => stripe.charges.list({ ...page, ...after(from) }),
        (ask, _account, charges) => salesOf(ask, charges),
      ),
      this.feed(
        'refunds',
        (stripe, page, { from }) => stripe.refunds.list({ ...page, ...after(from), expand }),
        refundsOf,
      ),
      this.feed(
        'disputes',
        (stripe, page, { from }) => stripe.disputes.list({ ...page, ...after(from), expand }),
        refundsOf,
      ),
      this.feed(
        'subscriptions',
        (stripe, page) => stripe.subscriptions.list({ ...page, status: 'all' }),
        (_ask, _account, subscriptions) => subscriptions.flatMap(changesOf),
      ),
    ];
  }

  isSigned(webhook: Webhook, secret: string): Promise<boolean> {
    return isSignedByStripe(webhook, secret);
  }

  async readEvent(account: Account, event: unknown): Promise<Finding[]> {
    if (!EVENTS.includes(shaped('stripe', eventSchema.pick({ type: true }), event).type)) return [];
    return this.translate(await openStripe(this.base, account.key), account, [event]);
  }

  private translate(ask: Ask, account: Account, events: unknown[]): Promise<Finding[]> {
    const own = shaped('stripe', z.array(eventSchema), events).filter(
      (event) => !event.account && event.livemode !== account.testMode,
    );
    return findingsOfEvents(
      ask,
      account,
      own.map(({ data }) => data.object),
    );
  }

  private feed<Item extends { id: string; created: number }>(
    name: string,
    list: (stripe: Stripe, page: Stripe.PaginationParams, reach: Reach) => Promise<Stripe.ApiList<Item>>,
    translate: (ask: Ask, account: Account, items: Item[]) => Finding[] | Promise<Finding[]>,
  ): Feed {
    return {
      name,
      read: async (account, reach, cursor) => {
        const ask = await openStripe(this.base, account.key);
        const page = { limit: 100, starting_after: cursor ?? undefined };
        const { data, has_more } = await ask(name, (stripe) => list(stripe, page, reach));
        const last = data.at(-1);
        return {
          findings: await translate(ask, account, data),
          next: has_more && last ? last.id : null,
          reached: last && last.created * 1000,
        };
      },
    };
  }
}
