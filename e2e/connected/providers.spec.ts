import type { Page } from '@playwright/test';
import { Caller } from '../../test/support/client';
import { followSystemTheme, look } from '../app/look';
import { addSite, card, expect, signUp } from '../app/support';
import { test } from './product';

test.beforeEach(async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
});

const DAY = 86_400_000;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function revenueOf(page: Page, id: string) {
  const [from, to] = [-60, 2].map((days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10));
  const answer = await page.request.get(`/api/v1/projects/${id}/stats/summary?from=${from}&to=${to}`);
  return (await answer.json()).metrics.revenue;
}

test('the wizard connects Stripe, and the tab takes a webhook, a new key and the disconnection', async ({
  page,
  around,
}) => {
  const { id } = await addSite(page);
  const shop = around.stripe.open();
  for (let index = 0; index < 101; index++)
    shop.sell({ amount: 100, at: Date.now() - 20 * DAY + index * 1000 });
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  shop.fault = (url) =>
    url.pathname === '/v1/charges' && url.searchParams.has('starting_after') ? held : undefined;

  await page.goto(`/websites/new/revenue?websiteId=${id}&domain=shop.example`);
  await expect(page.getByRole('tab')).toHaveText([
    'Stripe',
    'LemonSqueezy',
    'Polar',
    'Paddle',
    'PayPal',
    'Other',
  ]);
  await expect(button(page, 'Connect Stripe')).toBeDisabled();
  await page.getByLabel('API key').fill('rk_live_wrong');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/Invalid API key.*mistyped/);
  await look(page, 'revenue-step');
  await page.route('**/providers/stripe', (route) => route.abort(), { times: 1 });
  await button(page, 'Connect Stripe').click();
  await expect(page.getByRole('alert')).toContainText(/Connection failed.*did not answer/);

  await page.getByLabel('API key').fill(shop.key);
  await page.getByLabel('Sync from').fill(new Date(Date.now() - 40 * DAY).toISOString().slice(0, 10));
  await button(page, 'Connect Stripe').click();
  await expect(page.getByText('Stripe connected!')).toBeVisible();
  await expect(page.getByText('100 found so far')).toBeVisible();
  await expect(page.getByRole('progressbar', { name: 'Share of charges read' })).toBeVisible();
  release();
  await expect(page.getByText('Last sync:')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Go to dashboard' })).toHaveAttribute(
    'href',
    `/dashboard?project=${id}`,
  );

  await page.goto(`/websites/${id}/settings?tab=revenue`);
  const section = card(page, 'Revenue integrations');
  await section.getByText('Webhook', { exact: true }).click();
  await expect(section.getByRole('figure')).toContainText(`${around.url}/api/v1/webhooks/stripe/${id}`);
  await page.getByLabel('Signing secret').fill(shop.secret);
  await button(page, 'Save secret').click();
  await expect(section).toContainText('Waiting for the first event');
  shop.unsent.length = 0;
  shop.sell({ amount: 4900 });
  await shop.deliver({ id, owner: new Caller(around.url) });
  await expect.poll(() => revenueOf(page, id)).toBe(150);
  await section.getByRole('switch', { name: 'Include renewals' }).click();
  await expect(section.getByRole('switch', { name: 'Include renewals' })).not.toBeChecked();
  await expect(section).toContainText('Last event:');
  await section.getByText('Finding the buyer').click();
  await look(page, 'providers-connected');

  shop.isRevoked = true;
  await button(page, 'Sync now').click();
  await expect(section.getByRole('alert')).toContainText('The key no longer works');
  await page.getByLabel('API key').fill(around.stripe.open().key);
  await button(page, 'Reconnect Stripe').click();
  await expect(section).toContainText('Stripe is connected');

  await button(page, 'Disconnect').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Disconnect' }).click();
  await expect(page.getByText('Disconnected', { exact: true })).toBeVisible();
  await expect(page.getByLabel('API key')).toHaveValue('');
  expect(await revenueOf(page, id)).toBe(150);
});

test('the last step restarts the wizard without its parameters', async ({ page }) => {
  const { id } = await addSite(page);
  for (const query of ['', `?websiteId=${id}`, '?domain=shop.example']) {
    await page.goto(`/websites/new/revenue${query}`);
    await expect(page).toHaveURL(/\/websites\/new$/);
  }
});

test('test payments show apart, and the Other tab gives a request that works', async ({ page, around }) => {
  const { id } = await addSite(page, { currency: 'EUR' });
  const shop = around.lemon.open(true);
  shop.refund(shop.sell({ amount: 1999, at: Date.now() - DAY }), 500);
  await page.goto(`/websites/${id}/settings?tab=revenue`);
  const section = card(page, 'Revenue integrations');

  await section.getByRole('tab', { name: 'Paddle' }).click();
  await expect(section).toContainText('Paddle is turned off on this installation');
  await section.getByRole('tab', { name: 'LemonSqueezy' }).click();
  await page.getByLabel('API key').fill(shop.key);
  await expect(button(page, 'Connect LemonSqueezy')).toBeDisabled();
  await page.getByLabel('Store ID').fill('1');
  await button(page, 'Connect LemonSqueezy').click();
  await expect(section.getByRole('alert')).toContainText('Invalid credentials');
  await page.getByLabel('Store ID').fill(shop.accountId);
  await button(page, 'Connect LemonSqueezy').click();
  await expect(page.getByRole('list', { name: 'Test payments' }).getByRole('listitem')).toHaveText([
    /Refund.*\$5\.00/,
    /Sale.*\$19\.99/,
  ]);
  await look(page, 'providers-test-mode');

  await section.getByRole('tab', { name: 'Other' }).click();
  await button(page, 'Create a key and fill it in').click();
  const code = section.getByRole('figure').locator('code');
  await expect(code).not.toContainText('YOUR_API_KEY');
  const [, url, authorization, body] = /^curl (\S+).*"Authorization: ([^"]+)".*'(\{.*\})'$/s.exec(
    (await code.textContent())!,
  )!;
  expect(
    (await fetch(url!, { method: 'POST', headers: { authorization: authorization! }, body })).status,
  ).toBe(200);
  await expect.poll(() => revenueOf(page, id)).toBe(49);
  await look(page, 'providers-other');
});

test("PayPal connects with a client id and secret, and takes its webhook's id", async ({ page, around }) => {
  const { id } = await addSite(page);
  const shop = around.paypal.open();
  shop.sell({ amount: 1250, at: Date.now() - DAY });
  await page.goto(`/websites/${id}/settings?tab=revenue`);
  await page.getByRole('tab', { name: 'PayPal' }).click();
  await page.getByLabel('Client ID').fill(shop.accountId);
  await page.getByLabel('Client secret').fill(shop.key);
  await button(page, 'Connect PayPal').click();
  await expect(page.getByText('PayPal connected!')).toBeVisible();
  await expect.poll(() => revenueOf(page, id)).toBe(12.5);

  await page.getByText('Webhook', { exact: true }).click();
  await page.getByLabel('Webhook ID').fill(shop.secret);
  await button(page, 'Save ID').click();
  await expect(page.getByText('Waiting for the first event')).toBeVisible();
  await page.getByText('Finding the buyer').click();
  await look(page, 'paypal');
});
