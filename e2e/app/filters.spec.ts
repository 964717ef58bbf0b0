import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { followSystemTheme, lookOnPhone } from './look';
import {
  addSite,
  card,
  choose,
  expect,
  expectRows,
  figure,
  IPHONE,
  minutesAgo,
  signUp,
  test,
} from './support';

test.beforeEach(({ page }) => signUp(page));

/** Four visitors: Ann and Bob in Germany, Cy in the United States, Di from nowhere known. Ann pays 80. */
async function shop(page: Page) {
  const site = await addSite(page);
  const ann = { visitor_id: 'ann', ip: '141.20.1.1', user_agent: IPHONE };
  const bob = { visitor_id: 'bob', ip: '141.20.1.2' };
  const signup = { event_name: 'signup', timestamp: minutesAgo(6) };
  await site.send(
    { ...ann, path: '/blog/boots', referrer: 'https://www.google.com/', timestamp: minutesAgo(9) },
    { ...ann, path: '/pricing', timestamp: minutesAgo(8) },
    { ...ann, ...signup, properties: { plan: 'pro', goal_value: 30 } },
    { ...bob, path: '/blog/hats', timestamp: minutesAgo(120) },
    { ...bob, path: '/pricing', timestamp: minutesAgo(8) },
    { ...bob, ...signup, properties: { plan: '=free', goal_value: 2.5 } },
    { ...bob, ...signup, properties: { plan: '=free' } },
    { visitor_id: 'cy', ip: '8.8.8.8', path: '/pricing', timestamp: minutesAgo(8) },
    {
      visitor_id: 'cy',
      event_name: 'outbound_link',
      properties: { url: 'https://out.example/a' },
      timestamp: minutesAgo(7),
    },
    { visitor_id: 'di', timestamp: minutesAgo(8) },
  );
  await site.pay({ amount: 80, footfall_visitor_id: 'ann' });
  return site;
}

const chips = (page: Page) => page.getByRole('button', { name: /^Edit filter/ });
const row = (within: Locator, name: string) =>
  within.getByRole('button', { name: `Filter by ${name}`, exact: true });
const tab = (within: Locator, name: string) => within.getByRole('tab', { name, exact: true }).click();
const linkTo = (filters: unknown) => `/dashboard?filters=${encodeURIComponent(JSON.stringify(filters))}`;
const is = (dimension: string, ...values: unknown[]) => ({ dimension, operator: 'is', values });
const option = (page: Page, name: string) =>
  page.locator('.ant-select-dropdown:visible .ant-select-item-option').getByText(name, { exact: true });

async function expectFiltered(page: Page, words: string[], visitors: number) {
  await expect(chips(page)).toHaveText(words);
  await expect(figure(page, 'Visitors')).toHaveText(String(visitors));
}

async function pick(page: Page, label: string, name: string) {
  await page.getByRole('dialog').getByLabel(label).click();
  if (label === 'Dimension') await page.keyboard.type(name);
  await option(page, name).click();
}

async function apply(page: Page) {
  await page
    .getByRole('dialog')
    .getByText(/^(Add|Edit) filter$/)
    .click();
  await page.getByRole('button', { name: 'Apply' }).click();
}

async function downloaded(page: Page, button: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  const text = await readFile(await download.path(), 'utf8');
  expect(text[0]).toBe('\uFEFF');
  return { name: download.suggestedFilename(), lines: text.slice(1).trimEnd().split('\r\n') };
}

test('rows of cards, details and map filter the dashboard; Back and shared links work', async ({ page }) => {
  await shop(page);
  await page.goto('/dashboard');
  await expectFiltered(page, [], 4);

  const locations = card(page, 'Locations');
  await tab(locations, 'Map');
  await expect(locations.locator('[data-country]')).toHaveCount(2);
  await locations.locator('[data-country=DE]').hover();
  await expect(page.getByRole('tooltip')).toContainText('GermanyVisitors2');
  await locations.locator('[data-country=DE]').click();
  await expectFiltered(page, ['Country is Germany'], 2);
  await expectRows(card(page, 'Pages'), [
    '/pricing | 2 | $80',
    '/blog/boots | 1 | $80',
    '/blog/hats | 1 | $0',
  ]);

  await row(card(page, 'Traffic'), 'Direct/None').press('Enter');
  await expectFiltered(page, ['Country is Germany', 'Referrer is Direct/None'], 1);
  await expect(figure(page, 'Revenue')).toHaveText('$0');
  const shared = page.url();

  await page.goBack();
  await expectFiltered(page, ['Country is Germany'], 2);
  await card(page, 'Devices').getByRole('button', { name: 'DETAILS' }).click();
  await page.getByRole('dialog').getByRole('cell', { name: '$80.00' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectFiltered(page, ['Country is Germany', 'Browser is Safari'], 1);

  await page.goto(shared);
  await expectFiltered(page, ['Country is Germany', 'Referrer is Direct/None'], 1);
  await page.getByRole('button', { name: 'Remove filter: Country is Germany' }).press('Enter');
  await expectFiltered(page, ['Referrer is Direct/None'], 3);
  await expect(page.getByRole('button', { name: 'Add filter' })).toBeFocused();

  await page.goto(linkTo([is('colour', 'red'), null, is('device', 'mobile')]));
  await expectFiltered(page, ['Device is Mobile'], 1);
  await expect(page.getByRole('alert')).toContainText('Some filters in this link could not be read');
});

test('the editor suggests values, takes typed ones and patterns, and names a fault', async ({ page }) => {
  await shop(page);
  await page.goto('/dashboard');
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Add filter' }).press('Enter');
  await expect(dialog.getByLabel('Dimension')).toBeFocused();
  await page.keyboard.type('count');
  await page.keyboard.press('Enter');
  await apply(page);
  await expect(dialog.getByRole('alert')).toHaveText('Enter at least one value.');
  await dialog.getByLabel('Values').fill(' united states ');
  await page.keyboard.press('Enter');
  await pick(page, 'Values', 'Unknown');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expectFiltered(page, ['Country is United States or Unknown'], 2);
  await expect(page.getByRole('button', { name: 'Add filter' })).toBeFocused();

  await chips(page).click();
  await pick(page, 'Operator', 'is not');
  await apply(page);
  await expectFiltered(page, ['Country is not United States or Unknown'], 2);
  await expect(figure(page, 'Revenue')).toHaveText('$80');

  await chips(page).click();
  await pick(page, 'Dimension', 'Page');
  await pick(page, 'Operator', 'matches pattern');
  await dialog.getByLabel('Pattern').fill('^/blog/(b');
  await apply(page);
  await expect(dialog.getByRole('alert')).toContainText(
    /“\^\/blog\/\(b” is not a valid pattern.*missing closing \)/,
  );
  await dialog.getByLabel('Pattern').fill('^/blog/(b)');
  await page.keyboard.press('Enter');
  await expectFiltered(page, ['Page matches pattern ^/blog/(b)'], 1);

  await chips(page).click();
  await pick(page, 'Operator', 'contains');
  await dialog.getByLabel('Text').fill(' BOOTS ');
  await dialog.getByRole('button', { name: 'Or another' }).click();
  await page.keyboard.type('hats');
  await apply(page);
  await expectFiltered(page, ['Page contains BOOTS or hats'], 2);

  await chips(page).click();
  await pick(page, 'Dimension', 'Event property');
  await pick(page, 'Property name', 'plan');
  await pick(page, 'Operator', 'is');
  // Typed, and left with no Enter.
  await dialog.getByLabel('Values').fill('pro');
  await apply(page);
  await expectFiltered(page, ['plan is pro'], 1);
});

test('a segment is saved, applied, replaced, renamed and deleted', async ({ page }) => {
  await shop(page);
  await page.goto(linkTo([is('country', 'DE')]));
  const dialog = page.getByRole('dialog');
  const openDialog = async () => {
    await page.getByRole('button', { name: /^Segments/ }).click();
    await page.getByRole('menuitem', { name: /segment/ }).click();
  };
  await openDialog();
  await dialog.getByPlaceholder('Segment name').fill('Germans');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Segments: Germans' })).toBeVisible();

  await page.goto('/dashboard');
  await expectFiltered(page, [], 4);
  await choose(page, 'Segments', 'Germans');
  await expectFiltered(page, ['Country is Germany'], 2);

  await row(card(page, 'Devices'), 'Safari').click();
  await openDialog();
  await dialog.getByPlaceholder('Segment name').fill('germans');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('name is taken by another segment');
  await dialog.getByRole('button', { name: 'Replace Germans' }).click();
  await dialog.getByRole('button', { name: 'Replace', exact: true }).click();
  await dialog.getByRole('button', { name: 'Rename Germans' }).click();
  await dialog.getByLabel('New name').fill('Safari users');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('listitem')).toContainText(
    'Safari usersCountry is Germany · Browser is Safari',
  );
  await dialog.getByRole('button', { name: 'Delete Safari users' }).click();
  await dialog.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(dialog.getByRole('listitem')).toHaveCount(0);
});

test('the audience, and goals, events and properties, with their exports', async ({ page }) => {
  const site = await shop(page);
  await page.goto('/dashboard');
  const audience = card(page, 'Audience');
  await expectRows(audience, ['Direct | 3 | $0', 'Organic Search | 1 | $80']);
  await tab(audience, 'New/returning');
  await expectRows(audience, ['New | 4 | $80', 'Returning | 1 | $0']);
  await tab(audience, 'Exit link');
  await expectRows(audience, ['No exit | 3 | $80', 'https://out.example/a | 1 | $0']);

  const goals = card(page, 'Goals and events');
  await expect(goals.getByRole('link', { name: 'Set up goals' })).toHaveAttribute(
    'href',
    `/websites/${site.id}/settings?tab=goals`,
  );
  const data = { name: 'Signed up', goal_type: 'event_name', conditions: { event_name: 'signup' } };
  await expect(await page.request.post(`/api/v1/projects/${site.id}/goals`, { data })).toBeOK();
  await expect
    .poll(async () => (await (await page.request.get(`/api/v1/projects/${site.id}/pipeline`)).json()).pending)
    .toBe(0);
  await page.reload();
  await expectRows(goals, ['Signed up | 2 | 3 | $32.50 | $80']);
  const exported = async () => {
    await goals.getByRole('button', { name: 'DETAILS' }).click();
    const { lines } = await downloaded(page, page.getByRole('button', { name: 'Export CSV' }));
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
    return lines;
  };
  expect(await exported()).toEqual([
    'Goal,Visitors,Count,Goal value (USD),Revenue (USD),Share of visitors (%)',
    'Signed up,2,3,32.5,80,50',
  ]);

  await tab(goals, 'Events');
  await expectRows(goals, ['pageview | 4 | 6 | $80', 'signup | 2 | 3 | $80', 'outbound_link | 1 | 1 | $0']);
  await row(goals, 'signup').click();
  await tab(goals, 'Properties');
  await expectRows(goals, ['=free | 1 | 2 | $0', 'pro | 1 | 1 | $80']);
  expect((await exported()).slice(1)).toEqual(["'=free,1,2,0,50", 'pro,1,1,80,50']);
  await choose(page, 'Property: plan', 'goal_value');
  await row(goals, '30').click();
  await expectFiltered(page, ['Event is signup', 'goal_value is 30'], 1);
});

test('an export holds every page, as searched and sorted, and the series follows the filters', async ({
  page,
}) => {
  const site = await addSite(page, { timezone: 'Asia/Tokyo' });
  const paths = Array.from({ length: 1005 }, (_, index) => `/post-${1000 + index}`);
  const views = paths.map((path) => ({ path, timestamp: '2026-06-10T16:00:00Z' }));
  await site.send(...views.slice(0, 1000));
  await site.send(...views.slice(1000), { path: '/about', timestamp: '2026-06-10T10:00:00Z' });
  await page.goto('/dashboard?range=2026-06-10_2026-06-12&granularity=daily');

  await card(page, 'Pages').getByRole('button', { name: 'DETAILS' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByPlaceholder('Search...').fill('post');
  await dialog.getByRole('button', { name: 'Page', exact: true }).click();
  await expect(dialog.getByText('of 1,005 results')).toBeVisible();
  const { name, lines } = await downloaded(page, dialog.getByRole('button', { name: 'Export CSV' }));
  expect(name).toBe('shop.example_page_2026-06-10_2026-06-12.csv');
  expect(lines.slice(1).map((line) => line.split(',', 4).join())).toEqual(
    paths.reverse().map((path) => `${path},1,1,0`),
  );
  await row(dialog, '/post-2004').click();

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const series = await downloaded(page, page.getByRole('menuitem', { name: 'Time series as CSV' }));
  expect(series.lines.map((line) => line.split(',', 2).join())).toEqual([
    'Date (Asia/Tokyo),Visitors',
    '2026-06-10,0',
    '2026-06-11,1',
    '2026-06-12,0',
  ]);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  expect((await downloaded(page, page.getByRole('menuitem', { name: 'Totals as CSV' }))).lines).toContain(
    'Visitors,1',
  );
});

test('filters and map fit a phone, and pass axe', async ({ page }) => {
  const site = await shop(page);
  const data = { name: 'long'.repeat(25), filters: [is('page', `/${'long'.repeat(40)}`)] };
  await expect(await page.request.post(`/api/v1/projects/${site.id}/segments`, { data })).toBeOK();
  await followSystemTheme(page);
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(linkTo([is('country', 'DE'), is('page', '/pricing', `/${'long'.repeat(40)}`)]));

  await tab(card(page, 'Locations'), 'Map');
  await tab(card(page, 'Goals and events'), 'Properties');
  await expect(page.locator('[data-country=DE]')).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  await lookOnPhone(page, 'filtered', 'main');
  await chips(page).last().click();
  await expect(page.getByLabel('Values')).toBeVisible();
  await lookOnPhone(page, 'filter-editor', '[role=dialog]');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Segments' }).click();
  await page.getByRole('menuitem', { name: 'Save as a segment…' }).click();
  await expect(page.getByPlaceholder('Segment name')).toBeVisible();
  await lookOnPhone(page, 'segment', '[role=dialog]');
});
