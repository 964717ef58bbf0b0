import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { DEFAULT_TERMS } from '../../shared/plans';
import { startStripeBilling } from '../../test/support/stripe-billing';
import { followSystemTheme, look } from './look';
import { testWithProduct } from './own-product';
import {
  addSite,
  card,
  expect,
  expectRows,
  newEmail,
  signUp,
  submitCredentials,
  test as plainTest,
} from './support';

const test = testWithProduct(async () => {
  const stripe = await startStripeBilling();
  const settings = {
    STRIPE_API_URL: stripe.url,
    STRIPE_SECRET_KEY: stripe.secretKey,
    STRIPE_WEBHOOK_SECRET: stripe.webhookSecret,
    FREE_PLAN_EVENTS: '3',
  };
  const command = [join(__dirname, '../../dist/server/services/cli/main.js'), 'setup-billing'];
  await promisify(execFile)(process.execPath, command, { env: settings });
  return { stripe, settings, close: stripe.close };
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const standIn = (page: Page) =>
  page.route('**/stripe/*', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<title>Stripe</title>' }),
  );

test("a link's plan outlasts sign-up, and goes through trial, Checkout, upgrade and a failed payment", async ({
  page,
  around: { stripe, url },
}) => {
  await followSystemTheme(page);
  await standIn(page);
  const email = newEmail();
  await page.goto('/billing?tier=200k&period=yearly');
  await submitCredentials(page, 'Sign Up', email);
  const [plan, price] = [card(page, 'Your plan'), page.getByRole('status', { name: 'Price' })];
  await expect(price).toHaveText('$24.17 a monthBilled as $290 a year Save $58');
  await expect(plan).toContainText('Free');
  await look(page, 'billing-free');

  const slider = page.getByRole('slider', { name: 'Events a month' });
  await page.getByText('Monthly', { exact: true }).click();
  for (const [key, shown] of [
    ['PageUp', '$249'],
    ['PageDown', '$9'],
    ['ArrowRight', '$15'],
  ]) {
    await slider.press(key!);
    await expect(price).toHaveText(`${shown} a monthBilled monthly`);
  }
  await button(page, `Start ${DEFAULT_TERMS.trialDays}-day free trial`).click();
  await expect(plan).toContainText(/50k eventsTrial.*no card/);

  await button(page, 'Subscribe').click();
  await page.waitForURL('**/stripe/cs_*');
  await page.goto(stripe.completeCheckout(page.url()));
  await expect(page.getByText('Thank you for subscribing')).toBeVisible();
  await expect(plan).toContainText('$15 a month. The first payment is on');
  const customer = stripe.customerOf(email);
  stripe.endPeriod(customer);
  await stripe.deliver(url);
  await page.reload();

  await slider.press('ArrowRight');
  await button(page, 'Change plan').click();
  await expect(page.getByRole('dialog')).toContainText('About $4 is charged now');
  await button(page, 'Confirm change').click();
  await expect(plan).toContainText(/100k eventsActive\$19 a month. Renews on/);
  await expect(button(page, 'Current plan')).toBeDisabled();

  stripe.declined.add(customer);
  await slider.press('ArrowRight');
  await button(page, 'Change plan').click();
  await button(page, 'Confirm change').click();
  await expect(page.getByRole('link', { name: 'Pay the invoice' })).toHaveAttribute('href', /invoice/);

  stripe.endPeriod(customer);
  await stripe.deliver(url);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Your payment failed');
  await expect(card(page, 'Invoices').getByRole('listitem')).toContainText([
    '$19.00 Open',
    '$10.00 Open',
    '$4.00 Paid',
    '$15.00 Paid',
  ]);
  await look(page, 'billing-failed');
  await button(page, 'Manage billing').click();
  await page.waitForURL('**/stripe/bps_*');
});

test('the free plan refuses a second site, and tells of its used events until dismissed', async ({
  page,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  const banner = page.getByRole('alert').filter({ hasText: "You have used this month's events" });
  // Should the month turn meanwhile, the events are sent again.
  await expect(async () => {
    await site.send({}, {}, {}, {});
    await page.goto('/websites/new');
    await expect(banner).toContainText('Every event is still recorded');
  }).toPass();
  await page.getByLabel('Domain').fill('second.example');
  await button(page, 'Add website').click();
  await expect(page.getByRole('alert').last()).toContainText(/Usage Limit Reached.*upgrade your plan/);
  await look(page, 'billing-limit');

  await banner.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('link', { name: 'See plans' }).click();
  await expect(page.getByRole('group', { name: 'Websites' })).toContainText('1 of 1');
  await page.getByRole('link', { name: 'Websites', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Websites');
  await expect(banner).toBeHidden();
});

plainTest('without Stripe, the screen shows usage and says that nothing is limited', async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await expect(async () => {
    await site.send({}, {});
    await page.goto('/billing');
    await expectRows(card(page, 'Usage'), ['shop.example | 2']);
  }).toPass();
  await expect(page.getByRole('alert')).toContainText('There are no limits on events or websites');
  await expect(page.getByRole('slider')).toBeHidden();
  await look(page, 'billing-off');

  await page.route('**/api/v1/billing', (route) => route.abort());
  await page.reload();
  await expect(page.getByText('Failed to load billing')).toBeVisible();
});
