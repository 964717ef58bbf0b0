import type { Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { addSite, card, choose, expect, minutesAgo, signUp, snippet, test, tile } from './support';

test.beforeEach(async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
});

const saved = (page: Page, action: Promise<unknown>) =>
  Promise.all([page.waitForResponse((response) => response.request().method() === 'PATCH'), action]);

/** The site's zone is one where it is about noon, so that no test crosses its midnight. */
function noonZone() {
  const hours = 12 - new Date().getUTCHours();
  return `Etc/GMT${hours > 0 ? '-' : '+'}${Math.abs(hours)}`;
}

test('the list of websites shows each with its figures, and adds one', async ({ page }) => {
  await page.goto('/websites');
  await expect(page.getByText('No websites yet')).toBeVisible();
  const timezone = noonZone();
  const [shop, blog] = [
    await addSite(page, { timezone }),
    await addSite(page, { name: 'blog.example', timezone }),
  ];
  await addSite(page, { name: `${'long'.repeat(14)}.example` });
  const days = Array.from({ length: 30 }, (_, day) =>
    Array(3 + ((day * 7) % 5)).fill({ timestamp: minutesAgo(day * 1440 + 5) }),
  );
  await shop.send(...days.flat());
  await blog.send({ timestamp: minutesAgo(5 * 1440) });

  await page.reload();
  const sites = page.getByRole('list', { name: 'Websites' }).getByRole('listitem');
  await expect(sites).toHaveText([
    /0 visitors todayWaiting for the first event/,
    /blog.*No recent events/,
    /shop.*3 visitors todayActive/,
  ]);
  await expect(sites.last().getByRole('img', { name: /at most 7 a day/ })).toBeVisible();
  await look(page, 'websites');
  await choose(page, /^Order/, 'Most visitors');
  await expect(sites.first()).toContainText('shop.example');
  await page.getByLabel('Search websites').fill('https://BLOG.example/posts');
  await expect(sites).toHaveText([/blog/]);

  await page.getByRole('button', { name: 'Add website' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Domain')).toBeFocused();
  await page.keyboard.type('https://new.example/');
  await look(page, 'add-dialog');
  await page.keyboard.press('Enter');
  await expect(snippet(page)).toContainText('data-domain="new.example"');
  await page.getByRole('link', { name: 'Continue' }).click();
  await expect(page.getByRole('list', { name: 'Step 3 of 3' })).toBeVisible();
});

test('the last step of the wizard starts it again without a site of yours', async ({ page }) => {
  const { id, name } = await addSite(page);
  for (const query of ['', `websiteId=${id}`, `domain=${name}`, `websiteId=unknown&domain=${name}`]) {
    await page.goto(`/websites/new/revenue?${query}`);
    await expect(page).toHaveURL('/websites/new');
  }
});

/** Whether the chart has pixels of exactly this colour. */
const chartHas = (page: Page, rgb: number[]) =>
  page.locator('canvas').evaluate((canvas: HTMLCanvasElement, wanted) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.some(
      (alpha, at) =>
        at % 4 === 3 &&
        alpha > 200 &&
        wanted.every((value, part) => Math.abs(data[at - 3 + part]! - value) < 3),
    );
  }, rgb);

test('the primary KPI and the colour scheme reach the dashboard and the public one', async ({ page }) => {
  const site = await addSite(page);
  await site.send(...[5, 1500, 1500, 3000].map((minutes) => ({ timestamp: minutesAgo(minutes) })));
  await page.goto(`/websites/${site.id}/settings`);
  await page.getByLabel('Primary KPI').click();
  await saved(page, page.getByRole('option', { name: 'Visits' }).click());
  await expect(page.getByText('Settings updated successfully')).toBeVisible();
  await saved(page, page.getByRole('radio', { name: 'Blue' }).check());

  const shared = await page.request.patch(`/api/v1/projects/${site.id}/public-dashboard`, {
    data: { enabled: true },
  });
  for (const address of [`${(await shared.json()).url}?`, `/dashboard?project=${site.id}&`]) {
    await page.goto(`${address}range=7d`);
    await expect(page.getByRole('group', { name: 'Pinned' }).getByRole('button').first()).toContainText(
      'Visits',
    );
    await expect(tile(page, 'Visits')).toHaveAttribute('aria-pressed', 'true');
    await expect(tile(page, 'Visits')).toHaveCSS('box-shadow', /rgb\(59, 130, 246\)/);
    await expect.poll(() => chartHas(page, [59, 130, 246])).toBe(true);
    const bar = card(page, 'Pages').locator('tbody th [style*=width]').first();
    // 15% of the colour, on white.
    await expect(bar).toHaveCSS('background-color', /srgb 0\.88\d* 0\.92\d* 0\.99/);
  }
  const topOf = async (label: string) =>
    (await page.getByRole('button', { name: label }).first().boundingBox())!.y;
  expect(await topOf('Customize KPIs')).toBe(await topOf('Bounce rate'));
  await look(page, 'blue-dashboard');
});

test('the general tab changes zone, domains and identity, and says when it cannot', async ({ page }) => {
  const site = await addSite(page);
  await site.send({ timestamp: minutesAgo(5) });
  await page.goto(`/websites/${site.id}/settings`);
  await page.getByLabel('Timezone').fill('kolkata');
  await saved(page, page.keyboard.press('Enter'));
  await expect(page.getByText('Asia/Kolkata (GMT+05:30)').last()).toBeVisible();

  const domain = page.getByRole('textbox', { name: 'Additional domain' });
  const domains = page.getByRole('list', { name: 'Additional domains' }).getByRole('listitem');
  for (const typed of [' https://Bücher.example/a ', 'shop.test']) {
    await domain.fill(typed);
    await domain.press('Enter');
    await expect(domain).toHaveValue('');
  }
  await domain.fill('app.shop.example');
  await domain.press('Enter');
  await expect(page.getByText('It is counted already, as part of shop.example.')).toBeVisible();
  await page.getByRole('button', { name: 'Remove shop.test' }).click();
  await expect(domains).toHaveText(['bücher.example']);
  await page.getByRole('radio', { name: /^Storage-free/ }).check();
  await expect(snippet(page)).toContainText('data-storage-free="true"');
  for (const name of ['Honor Global Privacy Control', 'Route by fragment'])
    await saved(page, page.getByRole('switch', { name }).click());

  await page.reload();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(2);
  await expect(page.getByText('Asia/Kolkata (GMT+05:30)')).toBeVisible();
  await look(page, 'general');

  await page.route(`**/projects/${site.id}`, (route) =>
    route.fulfill({ status: 503, json: { detail: 'Try later.' } }),
  );
  await page.getByRole('radio', { name: 'Teal' }).click();
  await expect(page.getByText('Failed to update settings: Try later.')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Default' })).toBeChecked();
});

test('a viewer reads the general tab, and can change nothing', async ({ page, browser, baseURL }) => {
  const site = await addSite(page);
  const root = `/api/v1/projects/${site.id}`;
  await page.request.patch(root, { data: { additional_domains: ['shop.test'] } });
  const viewer = await browser.newPage({ baseURL });
  const data = { email: await signUp(viewer), role: 'viewer' };
  await viewer.goto((await (await page.request.post(`${root}/invitations`, { data })).json()).link);
  await viewer.getByRole('button', { name: 'Accept invitation' }).click();
  await expect(viewer.getByRole('button', { name: 'Website: shop.example' })).toBeVisible();

  await viewer.goto(`/websites/${site.id}/settings`);
  await expect(viewer.getByText('You can see these settings, but not change them.')).toBeVisible();
  await expect(viewer.getByRole('list', { name: 'Additional domains' })).toHaveText('shop.test');
  await expect(viewer.getByRole('main').locator('input:enabled, button:enabled')).toHaveText(['Copy']);
  await viewer.close();
});

test('exclusions are added, counted, switched off and deleted', async ({ page }) => {
  const site = await addSite(page);
  await page.goto(`/websites/${site.id}/settings?tab=exclusions`);
  await expect(page.getByText('No exclusions yet')).toBeVisible();
  const value = page.getByLabel('Value to exclude');
  const rules = page.getByRole('list', { name: 'Exclusions' }).getByRole('listitem');
  await expect(page.getByRole('button', { name: 'Add exclusion' })).toBeDisabled();
  await value.fill('office');
  await value.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The value must be one IP address or CIDR range');
  await page.getByRole('button', { name: 'Use my address' }).click();
  await page.getByRole('button', { name: 'Add exclusion' }).click();
  await expect(rules).toHaveText([/^127\.0\.0\.1/]);
  await expect(value).toHaveValue('');
  for (const [kind, typed] of [
    ['Path', ' admin/* '],
    ['Query parameter', '?preview'],
  ] as const) {
    await page.getByText(kind, { exact: true }).click();
    await value.fill(typed);
    await value.press('Enter');
    await expect(value).toHaveValue('');
  }
  await site.send({ path: '/admin' }, { path: '/admin/users' }, { ip: '127.0.0.1' }, {});
  await page.getByRole('switch', { name: 'Exclude preview' }).click();
  await expect(rules.first().locator('s')).toHaveText('preview');

  await page.reload();
  await expect(rules).toHaveText([
    /Turned off.*0 events dropped/,
    /^\/admin\/\*.*2 events dropped/,
    /1 event dropped/,
  ]);
  await expect(card(page, 'Dropped so far').getByRole('definition')).toHaveText(['1', '2', '0', '0']);
  await look(page, 'exclusions');
  await page.getByRole('button', { name: 'Delete /admin/*' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(rules).toHaveCount(2);
});
