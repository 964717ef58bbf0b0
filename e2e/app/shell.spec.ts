import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { faultsOf, markNewTextStyles } from './axe';
import { followSystemTheme, look } from './look';
import { addSite, card, choose, expect, minutesAgo, signUp, snippet, test } from './support';

/** Opens every screen, with long names on it, and calls `inspect` on each. */
async function tour(page: Page, inspect: (screen: string) => Promise<void>) {
  await page.goto('/auth');
  await expect(page.getByLabel('Email')).toBeVisible();
  await inspect('auth');
  await signUp(page);
  await page.goto('/dashboard');
  await expect(page.getByRole('heading', { name: 'Getting Started' })).toBeVisible();
  await inspect('getting started');

  const site = await addSite(page, { name: `${'a-long-name-'.repeat(5)}x.example` });
  await site.send({
    path: `/${'long'.repeat(60)}`,
    visitor_id: 'buyer',
    referrer: 'https://news.example/',
    timestamp: minutesAgo(5),
  });
  await site.pay({ amount: 1234567.89, footfall_visitor_id: 'buyer' });
  await page.getByRole('link', { name: 'Add your first website' }).click();
  await page.getByLabel('Domain').fill('typed.example');
  await inspect('add site');
  await page.goto(`/websites/new/install?websiteId=${site.id}&domain=${site.name}`);
  await expect(snippet(page)).toBeVisible();
  await inspect('install');
  await page.getByRole('link', { name: 'Continue' }).click();
  await page.getByRole('link', { name: 'Go to dashboard' }).click();
  await expect(page.getByRole('img', { name: /^Chart of/ })).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  await inspect('dashboard');
  await card(page, 'Pages').getByRole('button', { name: 'DETAILS' }).click();
  await expect(page.getByText('Showing 1 to 1 of 1 results')).toBeVisible();
  await inspect('details');
}

test('axe finds no fault in either theme', async ({ page }) => {
  await followSystemTheme(page);
  await tour(page, (screen) => look(page, screen));
});

test('on a phone nothing scrolls sideways, and the sidebar is a drawer', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await tour(page, async (screen) => {
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), screen)
      .toBeLessThanOrEqual(375);
  });
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('navigation')).toBeHidden();
  await page.getByRole('button', { name: 'Toggle sidebar' }).click();
  await page.getByRole('link', { name: 'Events' }).click();
  await expect(page).toHaveURL(/event-details/);
  await expect(page.getByRole('navigation')).toBeHidden();
});

test('the theme follows the choice or the system, and is set before the app loads', async ({ page }) => {
  const html = page.locator('html');
  await page.goto('/auth');
  await expect(html).toHaveCSS('color-scheme', 'light');
  await choose(page, 'Theme', 'System');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(html).toHaveCSS('color-scheme', 'dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await expect(html).toHaveCSS('color-scheme', 'light');
  await choose(page, 'Theme', 'Dark');

  await page.route('**/assets/*.js', (route) => route.abort());
  await page.reload();
  await expect(page.locator('#root')).toBeEmpty();
  await expect(html).toHaveCSS('color-scheme', 'dark');
});

test('the sidebar collapses by keyboard, and stays so', async ({ page }) => {
  await signUp(page);
  await page.goto('/dashboard');
  const width = async () => (await page.getByRole('navigation').boundingBox())!.width;
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText([
    'Dashboard',
    'Events',
    'Revenue',
    'Funnels',
    'Paths',
    'Retention',
    'Alerts',
    'Real Visitors Map',
    'Websites',
    'Team',
    'Settings',
    'Billing',
    'Documentation',
  ]);
  expect(await width()).toBeGreaterThan(200);
  await page.keyboard.press('Control+b');
  await page.reload();
  expect(await width()).toBeLessThan(50);
  await page.keyboard.press('Meta+b');
  await expect.poll(width).toBeGreaterThan(200);
});

test('only an operator has the console in the sidebar', async ({ page }) => {
  await signUp(page);
  const { user } = await (await page.request.get('/api/v1/auth/session')).json();
  await page.route('**/auth/session', (route) =>
    route.fulfill({ json: { user: { ...user, is_operator: true } } }),
  );
  await page.goto('/dashboard');
  const entry = page.getByRole('navigation').getByRole('link', { name: 'Console' });
  await expect(entry).toHaveAttribute('href', '/admin');

  await page.unrouteAll();
  await page.goto('/admin');
  await expect(page.getByRole('heading', { name: 'The console is for operators' })).toBeVisible();
  await expect(entry).toBeHidden();
});

test('a screen that cannot load shows the error screen, and a refresh mends it', async ({ page }) => {
  await signUp(page);
  await page.route('**/assets/add-site-page-*.js', (route) => route.abort());
  await page.goto('/websites/new');
  await expect(page.getByRole('heading', { name: 'Something went wrong' })).toBeVisible();
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Refresh Page' }).click();
  await expect(page.getByLabel('Domain')).toBeVisible();
});

test('the dashboard loads less than 500 KB of gzipped JavaScript', async ({ page }) => {
  await signUp(page);
  await (await addSite(page)).send({});
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto('/dashboard');
  await expect(page.getByRole('img', { name: /^Chart of/ })).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`The dashboard loads ${Math.round(bytes / 1000)} KB of gzipped JavaScript.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(500_000);
});

test('the checks of these tests find a fault that is there', async ({ page }) => {
  await page.goto('/auth');
  await expect(page.getByLabel('Email')).toBeVisible();
  await page.locator('h1').evaluate((heading) => {
    heading.insertAdjacentHTML('afterend', '<p style="color: #ddd">Pale</p><button></button>');
  });
  const pale = expect.stringMatching(/^color-contrast: .*Pale/);
  const nameless = expect.stringMatching(/^button-name: <button>/);
  await expect.poll(() => faultsOf(page, 'colours')).toEqual([pale]);
  expect(await faultsOf(page, 'wcag')).toEqual([nameless, pale]);
  expect(await faultsOf(page, 'structure')).toEqual([nameless]);
  const known = new Set<string>();
  expect(await faultsOf(page, 'colours', (await markNewTextStyles(page, known))!)).toEqual([pale]);
  expect(await markNewTextStyles(page, known)).toBeNull();
});
