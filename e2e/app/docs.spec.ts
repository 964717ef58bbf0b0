import type { Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { addSite, expect, signUp, test } from './support';

// Axe takes a while over the long pages.

const GUIDES = 'html react nextjs vue angular svelte gatsby webflow wordpress shopify'.split(' ');
const PAGES = `quick-start installation custom-events revenue-tracking goal-tracking api api-reference
  visitors-map settings troubleshooting faq stored-data`.split(/\s+/);
const PATHS = ['/docs', '/documentation', '/help']
  .concat(PAGES.map((name) => `/docs/${name}`))
  .concat(GUIDES.map((name) => `/docs/installation/${name}`));

const title = (page: Page) => page.getByRole('heading', { level: 1 });
const example = (page: Page, name: string) => page.getByRole('figure', { name, exact: true });

test('every docs route opens without an account, and an unknown one says so', async ({ request }) => {
  for (const path of PATHS) {
    const response = await request.get(path, { maxRedirects: 0 });
    expect(response.status(), path).toBe(200);
    expect(await response.text(), path).toContain('Need Help?');
  }
  expect((await request.get('/docs/live-map')).url()).toMatch(/\/docs\/visitors-map$/);
  const missing = await request.get('/docs/nothing/here');
  expect([missing.status(), await missing.text()]).toEqual([404, expect.stringContaining('Page not found')]);
});

test("examples show this server's address, and the signed-in reader's site", async ({ page, baseURL }) => {
  const code = example(page, 'HTML').locator('code');
  await page.goto('/docs/quick-start');
  await expect(code).toContainText(`src="${baseURL}/js/script.js"`);
  await expect(code).toContainText('YOUR_SITE_ID');
  await expect(example(page, 'HTML').getByRole('link', { name: 'Sign in' })).toBeVisible();

  await signUp(page);
  await page.reload();
  await expect(page.getByRole('link', { name: 'Add a website' })).toBeVisible();

  const first = await addSite(page, { name: 'first.example' });
  const second = await addSite(page, { name: 'second.example' });
  await page.request.patch(`/api/v1/projects/${first.id}`, { data: { identity_mode: 'storage_free' } });
  await page.reload();
  await expect(code).toContainText(`data-website-id="${second.id}" data-domain="second.example" src=`);

  await page.getByLabel('Filled in for').selectOption('first.example');
  const ofFirst = `data-website-id="${first.id}" data-domain="first.example" data-storage-free="true" src=`;
  await expect(code).toContainText(ofFirst);
  await page.goto('/docs/installation/vue');
  await expect(example(page, 'index.html')).toContainText(ofFirst);

  await page.goto(`/websites/new/install?websiteId=${second.id}&domain=second.example`);
  await page.goto(
    (await page.getByRole('link', { name: 'the guide for your platform' }).getAttribute('href'))!,
  );
  await page.getByRole('table').getByRole('link', { name: 'Svelte' }).click();
  await expect(example(page, 'src/app.html')).toContainText(second.id);

  await page.route('**/api/v1/projects', (route) => route.abort());
  await page.reload();
  await expect(example(page, 'src/app.html')).toContainText('Your sites could not be loaded');
});

test('a copy button copies its example, or selects it where there is no clipboard', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.clock.install({ time: 0 });
  await page.goto('/docs/quick-start');
  await page.clock.pauseAt(3_600_000);
  const button = example(page, 'HTML').getByRole('button');
  const code = (await example(page, 'HTML').locator('code').textContent())!;

  await button.click();
  await expect(button).toHaveText('Copied!');
  await expect(page.getByText('Code copied to clipboard')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);
  await page.clock.runFor(2000);
  await expect(button).toHaveText('Copy');

  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await button.click();
  await expect(button).toHaveText('Failed to copy');
  await expect(page.getByText('Please copy manually')).toBeVisible();
  expect(await page.evaluate(() => getSelection()!.toString())).toBe(code);
});

test('the search finds sections and routes, by keyboard', async ({ page }) => {
  await followSystemTheme(page);
  await page.route('**/docs/search.json', (route) => route.abort(), { times: 1 });
  await page.goto('/help');
  await page.keyboard.press('/');
  await expect(page.getByText('The search could not be loaded')).toBeVisible();

  const box = page.getByRole('combobox', { name: 'Search the docs' });
  await box.fill('qqqzzz');
  await expect(page.getByText('No results for “qqqzzz”.')).toBeVisible();
  await box.fill('wordpress multisite');
  await expect(page.getByRole('option', { selected: true })).toContainText('WordPress › Multisite');
  await box.fill('refund');
  await box.press('ArrowDown');
  await expect(page.getByRole('option').nth(1)).toHaveAttribute('aria-selected', 'true');
  await look(page, 'docs-search');

  await box.fill('Record a payment or a refund');
  await page.getByRole('option', { name: 'POST /api/v1/payments' }).click();
  await expect(page.locator('#post-payments')).toContainText('transaction_id');
  await page.keyboard.press('Control+k');
  await box.fill('wordpress multisite');
  await expect(page.getByRole('option', { selected: true })).toContainText('Multisite');
  await box.press('Enter');
  await expect(page).toHaveURL('/docs/installation/wordpress#multisite');
});

test('the API reference shows every route of the OpenAPI document', async ({ page }) => {
  await followSystemTheme(page);
  await page.route('**/openapi.json', (route) => route.abort(), { times: 1 });
  await page.goto('/docs/api-reference#post-payments');
  await page.getByRole('button', { name: 'Try again' }).click();

  const payments = page.locator('#post-payments');
  await expect(payments).toContainText('Takes an API key.');
  await expect(payments.getByRole('listitem').filter({ hasText: /^amount/ })).toContainText(
    'number required',
  );
  await look(page, 'docs-api');

  const { paths } = await (await page.request.get('/api/v1/openapi.json')).json();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods as object).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const shown = await page.locator('.docs-route summary').allTextContents();
  expect(shown.map((text) => text.split(' ', 2).join(' ')).sort()).toEqual(routes.sort());
  await page
    .locator('.docs-route')
    .evaluateAll((all) => all.forEach((route) => route.setAttribute('open', '')));
  await expect(page.locator('.docs-route > div')).toHaveCount(routes.length);
});

test('the setup guide has seven tabs, and its address names the open one', async ({ page }) => {
  await followSystemTheme(page);
  await page.goto('/documentation?tab=utm-tracking');
  await expect(page.getByRole('tab')).toHaveCount(7);
  await expect(page.getByRole('tabpanel')).toContainText('Tag a link');

  await page.getByRole('tab', { name: 'Conversion funnels' }).click();
  await expect(page).toHaveURL('/documentation?tab=conversion-funnels');
  await expect(page.getByRole('tabpanel')).toContainText('How visitors are counted');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('tabpanel', { name: 'Getting started' })).toContainText('Paste the snippet');
  await look(page, 'docs-setup');
});

test('the sidebar leads from page to page, on a phone too', async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  await addSite(page);
  await page.goto('/docs');
  await look(page, 'docs-index');

  const sidebar = page.getByRole('navigation', { name: 'Documentation' });
  await sidebar.getByText('Install', { exact: true }).click();
  await sidebar.getByRole('link', { name: 'WordPress' }).click();
  await expect(sidebar.getByRole('link', { name: 'WordPress' })).toHaveAttribute('aria-current', 'page');
  await expect(page.getByLabel('Filled in for').first()).toBeVisible();
  await look(page, 'docs-guide');

  await page.setViewportSize({ width: 375, height: 700 });
  await expect(sidebar).toBeHidden();
  await page.getByRole('button', { name: 'Contents' }).click();
  await sidebar.getByRole('link', { name: 'React' }).click();
  await expect(title(page)).toHaveText('React');
});
