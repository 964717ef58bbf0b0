import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { followSystemTheme, lookOnPhone } from './look';
import { addSite, expect, minutesAgo, signUp, snippet, test } from './support';

const dialog = (page: Page) => page.getByRole('dialog');
const row = (page: Page, name: string) =>
  page.getByRole('listitem').filter({ has: page.getByRole('heading', { name, exact: true }) });

async function openGoals(page: Page) {
  await signUp(page);
  const site = await addSite(page);
  await page.goto(`/websites/${site.id}?tab=goals`);
  return site;
}

async function startGoal(page: Page, name: string, type: string) {
  await page.getByRole('button', { name: 'Add goal' }).click();
  await page.getByLabel('Goal name').fill(name);
  await page.getByRole('radio', { name: type, exact: true }).check();
}

async function pick(page: Page, field: string, option: string) {
  await page.getByLabel(field).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function save(page: Page) {
  await page.getByRole('button', { name: /Create goal|Save changes/ }).click();
  await expect(dialog(page)).toBeHidden();
}

async function stats(page: Page, id: string, report: string, params: object = {}) {
  const range = { from: minutesAgo(1440), to: minutesAgo(-60) };
  return (
    await page.request.get(`/api/v1/projects/${id}/stats/${report}`, { params: { ...range, ...params } })
  ).json();
}

const conversions = (page: Page, id: string) =>
  expect.poll(async () => (await stats(page, id, 'summary')).metrics.conversions, { intervals: [200] });

test('event, page, revenue and duration goals count the past, and follow each change', async ({ page }) => {
  const site = await openGoals(page);
  await expect(page.getByText('No goals yet')).toBeVisible();
  await site.send(
    { visitor_id: 'long', path: '/docs/a', timestamp: minutesAgo(20) },
    { visitor_id: 'long', path: '/docs/b', timestamp: minutesAgo(17) },
    { visitor_id: 'short', path: '/', timestamp: minutesAgo(20) },
    { visitor_id: 'short', path: '/docs/c', timestamp: minutesAgo(19) },
    { event_name: 'signup', properties: { worth: 12.5 } },
    { event_name: 'signup', properties: { worth: 30 } },
    { event_name: 'purchase', properties: { revenue: 49 } },
    { event_name: 'purchase' },
    ...Array.from({ length: 10 }, (_, index) => ({ event_name: `rare_${index}` })),
  );

  await startGoal(page, 'Signed up', 'Event');
  await page.getByLabel('Event name').click();
  await expect(page.getByRole('option')).toHaveCount(10);
  await page.getByLabel('Event name').fill('SIGN');
  await expect(page.getByRole('option')).toHaveText(['signup 2']);
  await page.getByRole('option').click();
  await page.getByLabel('Value property').fill('worth');
  await save(page);
  await expect(page.getByText('Goal created successfully')).toBeVisible();

  await startGoal(page, 'Read docs', 'Page URL');
  await pick(page, 'Operator', 'starts with');
  await page.getByRole('textbox', { name: 'Page URL' }).fill('https://shop.example/docs/');
  await page.getByRole('switch', { name: 'Count as conversion' }).click();
  await save(page);

  await startGoal(page, 'Bought', 'Revenue');
  await page.getByLabel('Event name').fill('purchase');
  await page.getByLabel('Goal name').click();
  await save(page);

  await startGoal(page, 'Stayed', 'Duration');
  await page.getByLabel('Minimum time').fill('1,5');
  await save(page);

  await expect(row(page, 'Signed up')).toContainText('2 completions worth $42.50');
  await expect(row(page, 'Read docs')).toContainText(/not a conversion3 completions/);
  await expect(row(page, 'Bought')).toContainText(/purchase1 completion/);
  await expect(row(page, 'Stayed')).toContainText(/at least 1m 30s1 completion/);
  await conversions(page, site.id).toBe(2 + 1 + 1);

  await page.getByRole('button', { name: 'Edit Stayed' }).click();
  await expect(page.getByLabel('Minimum time')).toHaveValue('90');
  await page.getByLabel('Minimum time').fill('45');
  await save(page);
  await page.getByRole('switch', { name: 'Bought is active' }).click();
  await expect(row(page, 'Bought')).toContainText('Inactive');
  await page.getByRole('button', { name: 'Delete Signed up' }).click();
  await expect(dialog(page)).toContainText('Are you sure you want to delete this goal?');
  await dialog(page).getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Delete Signed up' }).click();
  await dialog(page).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('heading', { level: 3 })).toHaveText(['Stayed', 'Bought', 'Read docs']);
  await expect(page.getByRole('button', { name: 'Add goal' })).toBeFocused();
  await expect(row(page, 'Stayed')).toContainText(/at least 45s2 completions/);
  await conversions(page, site.id).toBe(2);
});

test('the real tracker records clicks, downloads and missing pages', async ({ page, browser }) => {
  const site = await openGoals(page);
  await startGoal(page, 'Pressed buy', 'CSS click');
  await expect(dialog(page)).toContainText('Clicks are recorded only from now on');
  await page.getByLabel('CSS selector').fill(' .plans > button ');
  await save(page);
  await page.getByRole('link', { name: 'General' }).click();
  for (const name of ['Allow localhost debugging', 'Track downloads', 'Track not-found pages']) {
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === 'PATCH'),
      page.getByRole('switch', { name }).click(),
    ]);
  }
  await page.reload();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(3);
  const html = `<!doctype html>${await snippet(page).innerText()}
    <p class="plans"><button>Buy</button></p><button>Other</button>
    <a href="/guide.pdf" download>Guide</a><a href="/gone">Gone</a>`;
  const server = createServer(({ url }, response) =>
    response.writeHead(url === '/gone' ? 404 : 200, { 'content-type': 'text/html' }).end(html),
  ).listen(0, '127.0.0.1');
  page.on('close', () => server.close().closeAllConnections());
  await once(server, 'listening');
  const shop = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const visitor = await (await browser.newContext()).newPage();
  const [module] = await Promise.all([visitor.waitForResponse(/extras\.js$/), visitor.goto(shop)]);
  await visitor.evaluate(`import(${JSON.stringify(module.url())}).then(() => {})`);
  for (const name of ['Buy', 'Other', 'Buy']) await visitor.getByRole('button', { name }).click();
  await Promise.all([visitor.waitForEvent('download'), visitor.getByText('Guide').click()]);
  await visitor.getByText('Gone').click();

  const counts = (dimension: string) =>
    expect.poll(
      async () => {
        const { rows } = await stats(page, site.id, 'breakdown', { dimension });
        return rows.filter((each: any) => each.value).map((each: any) => [each.value, each.events_count]);
      },
      { intervals: [200] },
    );
  await counts('property:path').toEqual([['/gone', 1]]);
  await counts('property:url').toEqual([[`${shop}/guide.pdf`, 1]]);
  await conversions(page, site.id).toBe(2);
  await visitor.context().close();
  await page.getByRole('link', { name: 'Goals' }).click();
  await expect(row(page, 'Pressed buy')).toContainText(/Click on \.plans > button2 completions/);
});

test('the form names what is wrong, and works by keyboard', async ({ page }) => {
  await openGoals(page);
  const add = page.getByRole('button', { name: 'Add goal' });
  const faults = dialog(page).getByRole('alert');
  await add.press('Enter');
  await expect(page.getByLabel('Goal name')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(faults).toHaveText(['Goal name is required', 'Event name is required']);
  await page.keyboard.type('<b>Thanks</b>');
  for (const key of ['Tab', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(faults).toHaveText(['Page URL is required']);
  await page.keyboard.type('/thanks(');
  await pick(page, 'Operator', 'matches pattern');
  await page.getByLabel('Goal name').press('Enter');
  await expect(faults).toHaveText([/^Page URL is not a valid pattern: .*missing closing \)/]);

  await page.getByRole('radio', { name: 'CSS click' }).check();
  await page.getByLabel('CSS selector').fill('button..buy');
  await page.keyboard.press('Enter');
  await expect(faults).toHaveText([/^CSS selector is not valid/]);
  await page.getByRole('radio', { name: 'Duration' }).check();
  await page.getByLabel('Minimum time').fill('soon');
  await page.keyboard.press('Enter');
  await expect(faults).toHaveText(['Minimum time must be from 1 second to 24 hours']);

  await page.getByRole('radio', { name: 'Event', exact: true }).check();
  await pick(page, 'Operator', 'is not blank');
  await expect(page.getByLabel('Event name')).toBeHidden();
  await page.getByLabel('Goal name').press('Enter');
  await expect(row(page, '<b>Thanks</b>')).toContainText('Event is not blank');
  await expect(add).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Goal name')).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toBeHidden();
  await expect(add).toBeFocused();
});

test('progress shows while history is recomputed, and failures say their cause', async ({ page }) => {
  const site = await openGoals(page);
  // A small site's recompute is over too soon to be seen, so the answer is held at one moment of it.
  await page.route('**/pipeline', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, rebuilding: true, rebuild_progress: 0.428 } });
  });
  const progress = page.getByRole('progressbar', { name: 'Recomputing history' });
  await expect(progress).toHaveAttribute('aria-valuenow', '42');
  await page.unrouteAll({ behavior: 'wait' });
  await expect(progress).toBeHidden();

  await page.route('**/goals', (route) => route.abort());
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Failed to fetch goals');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect(page.getByText('No goals yet')).toBeVisible();

  await page.goto(`/websites/${site.id}/settings?tab=unknown`);
  await expect(page.getByRole('definition')).toHaveText(['shop.example', 'USD']);
  await signUp(page);
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Project not found' })).toBeVisible();
});

test('at 375 px, axe finds no fault and nothing scrolls sideways', async ({ page }) => {
  await followSystemTheme(page);
  await page.setViewportSize({ width: 375, height: 800 });
  await signUp(page);
  const { id } = await addSite(page, { name: `${'long'.repeat(14)}.example` });
  const name = 'Name'.repeat(30);
  const data = { name, goal_type: 'page_url', conditions: { page_url: '/path'.repeat(30) } };
  await page.request.post(`/api/v1/projects/${id}/goals`, { data });
  await page.goto(`/websites/${id}/settings`);
  await expect(snippet(page)).toContainText(id);
  await lookOnPhone(page, 'general');
  await page.getByRole('link', { name: 'Goals' }).click();
  await expect(row(page, name)).toContainText('0 completions');
  await lookOnPhone(page, 'goals');
  await page.getByRole('button', { name: 'Add goal' }).click();
  await page.getByRole('button', { name: 'Create goal' }).click();
  await expect(page.getByText('Goal name is required')).toBeVisible();
  await lookOnPhone(page, 'goal-form');
});
