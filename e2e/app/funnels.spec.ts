import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { DateTime } from 'luxon';
import { followSystemTheme, look } from './look';
import { addSite, card, expect, expectRows, IPHONE, minutesAgo, signUp, test } from './support';

const JUNE = 'range=2026-06-08_2026-06-14';
const at = (minute: number, day = 10) => new Date(Date.UTC(2026, 5, day, 12, minute)).toISOString();
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const field = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
const counts = (page: Page) => page.getByRole('list', { name: 'Steps' }).locator('data');
const times = <T>(count: number, make: (index: number) => T[]) =>
  Array.from({ length: count }, (_, index) => make(index)).flat();

async function select(page: Page, name: string, option: string) {
  await field(page, name).click();
  await page.locator('.ant-select-dropdown:visible').getByTitle(option, { exact: true }).click();
  await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0);
}

async function type(page: Page, name: string, text: string) {
  await field(page, name).fill(text);
  await field(page, name).blur();
}

async function exported(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return (await readFile(await download.path(), 'utf8')).trim().split('\r\n');
}

/** 40 see the home page, 24 the prices, 12 sign up (9 of them for "pro"), and 2 pay. Every fourth is on a phone. */
async function shop(page: Page) {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send(
    ...times(40, (index) => {
      const who = { visitor_id: `v${index}`, ...(index % 4 === 3 && { user_agent: IPHONE }) };
      const signup = { event_name: 'signup', properties: { plan: index < 9 ? 'pro' : 'free' } };
      return [
        { ...who, timestamp: at(0) },
        ...(index < 30 && index % 3 === 0 ? [{ ...who, path: '/features', timestamp: at(1) }] : []),
        ...(index < 24 ? [{ ...who, path: '/pricing', timestamp: at(2) }] : []),
        ...(index < 12
          ? [
              { ...who, ...signup, timestamp: at(5) },
              { ...who, path: '/welcome', timestamp: at(6) },
            ]
          : []),
      ];
    }),
    ...times(4, (index) => [
      { visitor_id: `old${index}`, timestamp: at(0, 3) },
      ...(index < 1 ? [{ visitor_id: `old${index}`, path: '/pricing', timestamp: at(1, 3) }] : []),
    ]),
  );
  for (const id of ['v0', 'v1'])
    await site.pay({ amount: 49, footfall_visitor_id: id, timestamp: at(0, 12) });
  return site;
}

const is = (dimension: string, value: string) => ({ dimension, operator: 'is', values: [value] });

async function saveCheckout(page: Page, site: { id: string }) {
  const steps = [
    [is('page', '/')],
    [is('page', '/pricing')],
    [is('event_name', 'signup'), is('property:plan', 'pro')],
    { payment: true },
  ];
  const data = { name: 'Checkout', steps, window: 7 };
  await expect(await page.request.post(`/api/v1/projects/${site.id}/funnels`, { data })).toBeOK();
}

test('builds a funnel, and reads its counts as it grows', async ({ page }) => {
  await shop(page);
  await page.goto(`/funnels?${JUNE}`);
  await expect(page.getByText('No funnels yet')).toBeVisible();
  await button(page, 'New funnel').click();
  // Suggestions that arrive once a field has been left must not open its list.
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/stats/breakdown?*', (route) => held.then(() => route.continue()));
  await type(page, 'Step 1 value', '/');
  release();
  await type(page, 'Step 2 value', 'https://shop.example/pricing/');
  await expect(counts(page)).toHaveText(['40', '24']);
  await expect(field(page, 'Step 1 value')).toHaveAttribute('aria-expanded', 'false');
  await field(page, 'Step 2 value').fill('pric');
  await page.locator('.ant-select-item-option:visible').getByText('/pricing').click();

  await button(page, 'Add step').click();
  await select(page, 'Step 3 type', 'Event');
  await type(page, 'Step 3 value', 'signup');
  await expect(counts(page)).toHaveText(['40', '24', '12']);
  await button(page, 'Add condition to Step 3').click();
  await select(page, 'Step 3 condition 1 property', 'plan');
  await button(page, 'Save funnel').click();
  await expect(page.getByText('Give the funnel a name.')).toBeVisible();
  await expect(page.getByText('Fill in each condition, or remove it.')).toBeVisible();
  await type(page, 'Step 3 condition 1 value', 'pro');
  await page.getByLabel('Funnel name').fill('Checkout');
  await button(page, 'Add step').click();
  await select(page, 'Step 4 type', 'Payment');
  await select(page, 'Time to finish', 'Within one visit');
  await expect(counts(page)).toHaveText(['40', '24', '9', '0']);
  await select(page, 'Time to finish', 'Within 7 days');
  await expect(counts(page)).toHaveText(['40', '24', '9', '2']);
  await page.getByLabel('Funnel name').focus();
  await look(page, 'funnel-editor');
  await button(page, 'Save funnel').click();
  await expect(card(page, 'Checkout').locator('data')).toHaveText(['40', '24', '9', '2']);
});

test('compares, splits and exports a funnel, and opens those who dropped', async ({ page }) => {
  await saveCheckout(page, await shop(page));
  await page.goto(`/funnels?${JUNE}&compare=previous`);
  await expect(counts(page)).toHaveText(['40', '24', '9', '2']);
  await expect(card(page, 'Checkout').locator('dd strong')).toHaveText([
    '5.0%',
    '40',
    '2',
    '2d 0h',
    '$98.00',
  ]);
  await expect(page.getByText('Was 1 (25.0%)')).toBeVisible();
  await select(page, 'Split by', 'Device');
  await expectRows(card(page, 'Split'), [
    'Desktop | 30 | 18 | 7 | 2 | 6.7% 1.8% to 21.3% |  | Baseline | $3.27',
    'Mobile | 10 | 6 | 2 | 0 | 0.0% 0.0% to 27.8% |  | Not clear -6.7 pts -21.3 to +21.5 | $0.00',
  ]);
  await look(page, 'funnel');
  await button(page, 'More actions').click();
  expect(await exported(page, page.getByRole('menuitem', { name: 'Export as CSV' }))).toEqual([
    'Step,Visitors,Conversion (%),Dropped,Drop-off (%),Median time (seconds),Revenue (USD)',
    '/,40,100,16,40,,98',
    '/pricing,24,60,15,62.5,120,98',
    '"signup, plan is pro",9,22.5,7,77.7778,180,98',
    'Payment,2,5,0,0,172500,98',
  ]);

  await page.goto(
    `${page.url()}&filters=${JSON.stringify([{ dimension: 'device', operator: 'is', values: ['mobile'] }])}`,
  );
  await expect(counts(page)).toHaveText(['10', '6', '2', '0']);
  await button(page, '4 dropped (66.7%)').click();
  const drawer = page.getByRole('dialog', { name: 'Step 2: /pricing' });
  await expect(drawer.getByRole('link')).toHaveCount(4);
  await look(page, 'funnel-visitors');
  await drawer.getByRole('link', { name: 'v11' }).click();
  await expect(page).toHaveURL(/event-details.*visitor=v11/);
  await expect(page.getByRole('dialog').getByText('/welcome').first()).toBeVisible();
});

test('takes a goal as a step, and warns once that goal is gone', async ({ page }) => {
  const goals = `/api/v1/projects/${(await shop(page)).id}/goals`;
  const data = { name: 'Signed up', goal_type: 'event_name', conditions: { value: 'signup' } };
  const goal = await (await page.request.post(goals, { data })).json();
  await page.goto(`/funnels?${JUNE}`);
  await button(page, 'New funnel').click();
  await page.getByLabel('Funnel name').fill('Joining');
  await type(page, 'Step 1 value', '/');
  await select(page, 'Step 2 type', 'Goal');
  await select(page, 'Step 2 value', 'Signed up');
  await expect(counts(page)).toHaveText(['40', '12']);
  await select(page, 'Step 2 operator', 'contains');
  await expect(field(page, 'Step 2 value')).toHaveValue('');
  await select(page, 'Step 2 operator', 'is');
  await select(page, 'Step 2 value', 'Signed up');
  await button(page, 'Save funnel').click();
  await expect(card(page, 'Joining')).toContainText('Signed up');

  await expect(await page.request.delete(`${goals}/${goal.id}`)).toBeOK();
  await page.reload();
  await expect(page.getByText('Step 2 names a goal that is inactive or deleted')).toBeVisible();
  await expect(counts(page)).toHaveText(['40', '0']);
});

test('lets a viewer explore a funnel, but not save, delete or export it', async ({ page }) => {
  await saveCheckout(page, await shop(page));
  const [project] = (await (await page.request.get('/api/v1/projects')).json()).projects;
  const json = { projects: [{ ...project, role: 'viewer', permissions: ['view_analytics'] }] };
  await page.route('**/api/v1/projects', (route) => route.fulfill({ json }));
  await page.goto(`/funnels?${JUNE}`);
  await expect(button(page, 'Try a funnel')).toBeVisible();
  await expect(button(page, 'More actions')).toHaveCount(0);
  await button(page, 'Explore').click();
  await button(page, 'Remove Step 2').click();
  await expect(counts(page)).toHaveText(['40', '9', '2']);
  await expect(button(page, 'Save funnel')).toHaveCount(0);
  await button(page, 'Close').click();
  await expect(counts(page)).toHaveText(['40', '24', '9', '2']);
});

test('saves a suggested funnel, reorders it and deletes it', async ({ page }) => {
  await signUp(page);
  const site = await addSite(page);
  const step = (visitor_id: string, number: number, step_name: string) => ({
    visitor_id,
    event_name: 'funnel_step',
    timestamp: minutesAgo(100 - number),
    properties: { funnel: 'Onboarding', step: number, step_name },
  });
  await site.send(step('a', 1, 'Start'), step('a', 2, 'Finish'), step('b', 1, 'Start'));
  await page.goto('/funnels?range=7d');
  await expect(card(page, 'Suggested funnels')).toContainText('Start → Finish');
  await button(page, 'Open Onboarding').click();
  await button(page, 'Save funnel').click();
  await expect(card(page, 'Onboarding').locator('data')).toHaveText(['2', '1']);
  await expect(card(page, 'Suggested funnels')).toBeHidden();

  await button(page, 'Edit').click();
  await button(page, 'Move Step 2 up').click();
  await button(page, 'Save funnel').click();
  await expect(card(page, 'Onboarding').locator('data')).toHaveText(['1', '0']);
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No funnels yet')).toBeVisible();
});

test('draws the paths around a page', async ({ page }) => {
  await shop(page);
  await page.goto(`/paths?${JUNE}`);
  const column = (name: string) => page.getByRole('list', { name }).getByRole('listitem');
  await expect(column('1 page after')).toHaveText([
    '/pricing 16 · 40.0%',
    '/features 10 · 25.0%',
    'Left the site 14 · 35.0%',
  ]);
  await column('1 page after').getByRole('button', { name: '/pricing' }).click();
  await expect(column('Chosen page')).toHaveText(['/pricing 24 · 100.0%']);
  await expect(column('1 page before')).toHaveText(['/ 16 · 66.7%', '/features 8 · 33.3%']);
  await expect(column('1 page after')).toHaveText(['/welcome 12 · 50.0%', 'Left the site 12 · 50.0%']);
  await look(page, 'paths');
  await field(page, 'Page').fill('/');
  await expect(page.locator('.ant-select-item-option:visible').getByText('/welcome')).toBeVisible();
  await field(page, 'Page').press('Enter');
  await expect(column('Chosen page')).toHaveText(['/ 40 · 100.0%']);
  await field(page, 'Page').fill('/nowhere');
  await field(page, 'Page').press('Enter');
  await expect(page.getByText('No visit saw this page')).toBeVisible();

  await page.setViewportSize({ width: 375, height: 1200 });
  await page.goto(`/paths?${JUNE}&page=/welcome`);
  await expect(column('Chosen page')).toBeInViewport();
});

test('shows cohorts by return and by revenue, and says when storage-free mode rules them out', async ({
  page,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  const monday = DateTime.utc().startOf('week').minus({ weeks: 5 }).setLocale('en');
  const visit = (index: number, weeks: number) => [
    { visitor_id: `v${index}`, timestamp: monday.plus({ weeks }).toISO() },
  ];
  await site.send(
    ...times(10, (index) => visit(index, 0)),
    ...times(4, (index) => visit(index, 1)),
    ...times(5, (index) => visit(10 + index, 1)),
    ...times(3, (index) => visit(9 + index, 2)),
  );
  await site.pay({
    amount: 30,
    footfall_visitor_id: 'v0',
    timestamp: monday.plus({ weeks: 1, hours: 1 }).toISO(),
  });

  await page.goto('/retention');
  // Only the first cells: a new week may begin during the test.
  const cells = (weeks: number) =>
    page
      .getByRole('row', { name: monday.plus({ weeks }).toFormat('MMM d, yyyy') })
      .locator('td:nth-child(-n + 5)');
  await expect(cells(0)).toHaveText(['10', '100.0%', '40.0%', '10.0%']);
  await expect(cells(1)).toHaveText(['5', '100.0%', '40.0%', '0.0%']);
  await look(page, 'retention');
  await select(page, 'Show', 'Revenue per visitor so far');
  await expect(cells(0)).toHaveText(['10', '$0.00', '$3.00', '$3.00']);
  expect(await exported(page, button(page, 'Export'))).toEqual(
    expect.arrayContaining([
      'First visit,Cohort size,Week,Visitors,Return rate (%),Customers,Revenue (USD)',
      `${monday.toISODate()},10,1,4,40,1,30`,
    ]),
  );

  await page.request.patch(`/api/v1/projects/${site.id}`, { data: { identity_mode: 'storage_free' } });
  await page.reload();
  await expect(page.getByText('Storage-free mode cannot measure retention')).toBeVisible();
  await button(page, 'Show cohorts anyway').click();
  await expect(cells(0).first()).toHaveText('10');
});
