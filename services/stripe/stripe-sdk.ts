/** Stripe's own SDK, for billing and for the connector that reads a site's sales. */
import type { IncomingHttpHeaders } from 'node:http';
import type Stripe from 'stripe' with { 'resolution-mode': 'import' };

export type { Stripe };

/** It is large, so an installation without Stripe never loads it. */
export const loadSdk = async (): Promise<typeof Stripe> => (await import('stripe')).default;

export async function stripeClient(base: string, key: string, options: Stripe.StripeConfig): Promise<Stripe> {
  const Sdk = await loadSdk();
  const url = new URL(base);
  const isPlain = url.protocol === 'http:';
  return new Sdk(key, {
    protocol: isPlain ? 'http' : 'https',
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: url.port || (isPlain ? 80 : 443),
    telemetry: false,
    ...options,
  });
}

export async function isSignedByStripe(
  { body, headers }: { body: Buffer; headers: IncomingHttpHeaders },
  secret: string,
): Promise<boolean> {
  const { webhooks } = await loadSdk();
  try {
    const header = headers['stripe-signature'] ?? '';
    return webhooks.signature!.verifyHeader(body, header, secret, webhooks.DEFAULT_TOLERANCE);
  } catch {
    return false;
  }
}

export type Reference = string | { id: string } | null | undefined;

export const idOf = (reference: Reference): string | undefined =>
  typeof reference === 'string' ? reference : reference?.id;

export const expanded = <Value extends object>(
  reference: string | Value | null | undefined,
): Value | undefined => (typeof reference === 'object' && reference ? reference : undefined);
