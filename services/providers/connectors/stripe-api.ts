/** Calls to Stripe, with its errors put into our words. */
import { idOf, loadSdk, stripeClient, type Reference, type Stripe } from '../../stripe/stripe-sdk';
import { errorOfStatus, turnedOff, unreachable } from '../provider-error';
import { REQUEST_TIMEOUT_MS } from './rest-api';

export type Ask = <Value>(what: string, call: (stripe: Stripe) => Promise<Value>) => Promise<Value>;

export async function openStripe(base: string | null, key: string): Promise<Ask> {
  if (!base) throw turnedOff('stripe');
  const Sdk = await loadSdk();
  // The sync backs off by itself, without holding a worker.
  const stripe = await stripeClient(base, key, { timeout: REQUEST_TIMEOUT_MS, maxNetworkRetries: 0 });

  return async (what, call) => {
    try {
      return await call(stripe);
    } catch (error) {
      if (!(error instanceof Sdk.errors.StripeError)) throw error;
      const status = error instanceof Sdk.errors.StripeRateLimitError ? 429 : error.statusCode;
      throw status
        ? errorOfStatus('stripe', what, status, error.headers?.['retry-after'])
        : unreachable('stripe');
    }
  };
}

/** A sale's id. Its charge, refunds and disputes all name the payment intent, where there is one. */
export const saleIdOf = (paymentIntent: Reference, charge: Reference): string | undefined =>
  idOf(paymentIntent) ?? idOf(charge);
