// The product that this folder's tests share. It has a fake of each outside service, but billing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { strToU8, zipSync } from 'fflate';
import { startGoogle } from '../../test/support/google-analytics';
import { startLemonSqueezy } from '../../test/support/providers/lemonsqueezy';
import { startPayPal } from '../../test/support/providers/paypal';
import { startStripe } from '../../test/support/providers/stripe';
import { startReceiver } from '../../test/support/receiver';
import { startOidc } from '../../test/support/sign-in-providers';
import { startSmtp } from '../../test/support/smtp';
import { testWithProduct } from '../app/own-product';

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

async function startBank() {
  const history = `Date,USD,JPY,\n${daysAgo(1).slice(0, 10)},1.0845,162.5,\n${daysAgo(4).slice(0, 10)},1.2,160,\n`;
  const zip = zipSync({ 'eurofxref-hist.csv': strToU8(history) });
  const server = createServer((_, response) => response.end(zip)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const test = testWithProduct(async () => {
  const fakes = {
    bank: await startBank(),
    google: await startGoogle(),
    lemon: await startLemonSqueezy(),
    oidc: await startOidc(),
    paypal: await startPayPal(),
    receiver: await startReceiver(),
    smtp: await startSmtp(),
    stripe: await startStripe(),
  };
  const settings = {
    ...fakes.oidc.settings,
    GOOGLE_ANALYTICS_API_URL: fakes.google.settings.api,
    GOOGLE_ANALYTICS_TOKEN_URL: fakes.google.settings.token,
    LEMONSQUEEZY_API_URL: fakes.lemon.url,
    PAYPAL_API_URL: fakes.paypal.url,
    RATES_URL: fakes.bank.url,
    SMTP_URL: fakes.smtp.url,
    STRIPE_API_URL: fakes.stripe.url,
    WEBHOOK_PRIVATE_HOSTS: '127.0.0.1',
  };
  return { ...fakes, settings, close: () => Promise.all(Object.values(fakes).map((fake) => fake.close())) };
});
