import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { followSystemTheme, lookOnPhone } from './look';
import { addSite, card, choose, expect, expectRows, IPHONE, signUp, test } from './support';

test.use({ locale: 'en-GB' });

const ANN = 'ann/1?x';
const at = (time: string) => `2026-06-10T${time}:00Z`;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const totals = (page: Page) => page.getByRole('main').locator('data');

async function shop(page: Page) {
  await signUp(page);
  const site = await addSite(page, { timezone: 'Europe/Berlin' });
  const ann = { visitor_id: ANN, user_agent: IPHONE, ip: '5.9.0.1' };
  await site.send(
    {
      ...ann,
      timestamp: at('10:00'),
      path: '/pricing?utm_source=news',
      scroll_depth: 80,
      engagement_time_ms: 12_000,
    },
    {
      ...ann,
      timestamp: at('10:02'),
      event_name: '=signup',
      path: '/join',
      properties: { plan: '<b>pro</b>' },
    },
    { visitor_id: 'bob', timestamp: at('11:00'), referrer: 'https://blog.example/', scroll_depth: 9 },
  );
  await site.pay({ amount: 49, transaction_id: 't1', footfall_visitor_id: ANN, timestamp: at('10:30') });
  return site;
}

test('lists, sorts, searches and exports the chosen columns, which it remembers', async ({ page }) => {
  await shop(page);
  await page.goto('/dashboard');
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Events' }).click();
  await expect(page.getByRole('heading', { name: 'Event Details' })).toBeVisible();
  const table = card(page, 'Events');
  await expectRows(table, [
    '10 Jun 2026, 13:00:00 | pageview | / | https://blog.example/ | bob | desktop | Chrome | -',
    `10 Jun 2026, 12:02:00 | =signup | /join | - | ${ANN} | mobile | Safari | Germany`,
    `10 Jun 2026, 12:00:00 | pageview | /pricing | - | ${ANN} | mobile | Safari | Germany`,
  ]);
  await expect(totals(page)).toHaveText(['3', '2']);

  await button(page, 'Columns').press('Enter');
  await expect(button(page, 'Show all')).toBeFocused();
  for (const name of [
    'Timestamp',
    'Referrer',
    'Visitor ID',
    'Device Type',
    'Browser',
    'Country',
    'Scroll Depth',
    'Time on Page',
  ])
    await page.getByRole('checkbox', { name, exact: true }).press('Space');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Columns')).toBeFocused();
  await button(page, 'Scroll Depth').press('Enter');
  await page.reload();
  await expectRows(table, [
    'pageview | / | 9% | -',
    'pageview | /pricing | 80% | 12s',
    '=signup | /join | - | -',
  ]);

  await page.getByPlaceholder('Search events...').fill(' GERMANY ');
  await expectRows(table, ['pageview | /pricing | 80% | 12s', '=signup | /join | - | -']);
  await expect(totals(page)).toHaveText(['2', '1']);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  expect(download.suggestedFilename()).toBe('shop.example-events.csv');
  expect(await readFile(await download.path(), 'utf8')).toBe(
    "\ufeffEvent Name,Page,Scroll Depth,Time on Page\r\npageview,/pricing,80,12\r\n'=signup,/join,,\r\n",
  );
  await page.goBack();
  await expect(page.getByPlaceholder('Search events...')).toHaveValue('');
  await expect(totals(page)).toHaveText(['3', '2']);
});

test('pages by 50, exports every page, and shows loading, failure and emptiness', async ({ page }) => {
  await signUp(page);
  const site = await addSite(page);
  const views = Array.from({ length: 1020 }, (_, index) => ({
    path: `/p${index}`,
    visitor_id: `v${index % 7}`,
    timestamp: Date.parse(at('10:00')) - index * 1000,
  }));
  await site.send(...views.slice(0, 1000));
  await site.send(...views.slice(1000));
  await addSite(page, { name: 'empty.example' });

  let fail!: () => void;
  const held = new Promise<void>((resolve) => (fail = resolve));
  await page.route(
    '**/events?*',
    (route) => held.then(() => route.fulfill({ status: 503, json: { detail: 'Down.' } })),
    { times: 1 },
  );
  await page.goto('/event-details');
  const table = card(page, 'Events');
  await expectRows(table, ['Loading events...']);
  fail();
  await expect(page.getByRole('alert')).toContainText('Error loading events: Down.');
  await button(page, 'Retry').click();
  await expectRows(table, ['No events found.']);

  await choose(page, /^Website:/, 'shop.example');
  await expect(table).toContainText('Showing 50 of 1,020 events');
  await expect(button(page, 'Previous')).toBeDisabled();
  await button(page, 'Next').click();
  await expect(table).toContainText('Page 2 of 21');
  await expect(table.locator('[data-column=page]')).toHaveText(views.slice(50, 100).map(({ path }) => path));
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  expect((await readFile(await download.path(), 'utf8')).match(/\/p\d+/g)).toEqual(
    views.map(({ path }) => path),
  );

  await page.goto('/event-details?page=99');
  await expect(table).toContainText('Showing 20 of 1,020 events');
  await expect(button(page, 'Next')).toBeDisabled();
  await site.send({ path: '/now' });
  await choose(page, /^Period:/, 'Last 7 days');
  await expect(table.locator('[data-column=page]')).toHaveText(['/now']);
});

test('a visitor id opens the timeline, at 375 px and with no axe fault', async ({ page }) => {
  await followSystemTheme(page);
  await page.setViewportSize({ width: 375, height: 740 });
  await shop(page);
  await page.goto('/event-details');
  await expect(totals(page)).toHaveText(['3', '2']);
  await button(page, 'Columns').click();
  await button(page, 'Show all').click();
  await expect(page.getByRole('columnheader')).toHaveCount(44);
  await lookOnPhone(page, 'event-columns');
  await page.keyboard.press('Escape');

  await button(page, ANN).first().press('Enter');
  const timeline = page.getByRole('dialog', { name: 'Visitor timeline' });
  await expect(timeline.getByRole('definition')).toHaveText(['1', '2', '$49.00']);
  await expect(timeline.getByRole('listitem')).toContainText([
    /Payment of \$49\.00t112:30:00/,
    /Visit from news2m 0s · .*Germany · Safari on iOS12:00:00/,
    '=signup/join · plan: <b>pro</b>12:02:00',
    'Viewed /pricing12:00:00',
  ]);
  await lookOnPhone(page, 'timeline');
  await page.keyboard.press('Escape');
  await expect(page).not.toHaveURL(/visitor=/);
  await expect(button(page, ANN).first()).toBeFocused();
});

test("shows a site's favicon, and its initial without a console error if it has none", async ({ page }) => {
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await signUp(page);
  const site = await addSite(page);
  await addSite(page, { name: 'plain.example' });
  const body =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
  await page.route(`**/${site.id}/favicon`, (route) => route.fulfill({ contentType: 'image/svg+xml', body }));

  const [miss] = await Promise.all([page.waitForResponse('**/favicon'), page.goto('/event-details')]);
  expect(miss.status()).toBe(204);
  const picker = page.getByRole('button', { name: /^Website:/ });
  await expect(picker.locator('[data-initial=p]')).toBeVisible();
  await expect(picker.locator('img')).toBeHidden();
  await choose(page, /^Website:/, 'shop.example');
  await expect(picker.locator('img')).toBeVisible();
  await expect(picker.locator('[data-initial]')).toHaveCount(0);
  expect(errors).toEqual([]);
});
