/** The operator's own Stripe account, through Stripe's SDK. */
import { Injectable, Logger } from '@nestjs/common';
import type { BillingAccount } from '../config/billing-settings';
import { Config } from '../config/config';
import { Problem } from '../http/problem';
import { loadSdk, stripeClient, type Stripe } from '../stripe/stripe-sdk';
import { SECOND } from '../time/span';

/** The SDK gives each write an idempotency key, so its second try cannot act twice. */
export const connect = ({ url, secretKey }: BillingAccount): Promise<Stripe> =>
  stripeClient(url, secretKey, { timeout: 10 * SECOND, maxNetworkRetries: 1 });

/** For the operator. `undefined` if the error is not Stripe's. Its own words for a wrong key quote that key. */
export async function describeFailure(error: unknown): Promise<string | undefined> {
  if (!(error instanceof (await loadSdk()).errors.StripeError)) return undefined;
  if (!error.statusCode) return 'Stripe could not be reached.';
  if (error.statusCode === 401) return 'Stripe does not accept STRIPE_SECRET_KEY.';
  return `Stripe answered with error ${error.statusCode}: ${error.message.replace(/\b[sr]k_\S+/g, 'the key')}`;
}

export const isMissing = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && error.code === 'resource_missing';

/** Gives `null` for an object that Stripe does not have. */
export const orNull = <Value>(call: Promise<Value>): Promise<Value | null> =>
  call.catch((error: unknown) => {
    if (isMissing(error)) return null;
    throw error;
  });

@Injectable()
export class StripeGateway {
  private readonly logger = new Logger('billing');
  private client: Promise<Stripe> | undefined;

  constructor(private readonly config: Config) {}

  get account(): BillingAccount {
    const { stripe } = this.config.billing;
    if (!stripe) throw new Problem(409, 'Billing is off on this installation, and nothing is limited.');
    return stripe;
  }

  /** A failure on Stripe's side is logged with its cause, and becomes a 502. */
  async use<Result>(work: (stripe: Stripe) => Promise<Result>): Promise<Result> {
    const stripe = await (this.client ??= connect(this.account));
    try {
      return await work(stripe);
    } catch (error) {
      const cause = await describeFailure(error);
      if (!cause) throw error;
      this.logger.warn(cause);
      throw new Problem(502, 'Stripe could not complete the request. Try again shortly.');
    }
  }
}
