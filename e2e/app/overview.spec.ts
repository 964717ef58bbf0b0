import type { Page } from '@playwright/test';
import { DateTime } from 'luxon';
import { followSystemTheme, lookOnPhone } from './look';
import { addSite, choose, expect, expectRows, figure, signUp, test, tile } from './support';

test.use({ timezoneId: 'America/Los_Angeles' });
test.beforeEach(({ page }) => signUp(page));

/** A zone of a half-hour offset in which it is far from midnight. */
const zone = ['Asia/Kolkata', 'Australia/Darwin'].find(
  (name) => ![23, 0].includes(DateTime.now().setZone(name).hour),
)!;
const daysAgo = (days: number) =>
  DateTime.now().setZone(zone).setLocale('en-US').startOf('day').minus({ days });
const day = (ago: number) => daysAgo(ago).toFormat('ccc, MMM d, yyyy');
const visits = (count: number, time: DateTime) =>
  Array.from({ length: count }, () => ({ timestamp: time.toISO() }));
const chart = (page: Page) => page.getByRole('application', { name: /^Chart/ });
const table = (page: Page) => page.getByRole('table', { name: 'Chart data' });

test('tiles and chart compare with the same part of the chosen period, and forecast', async ({ page }) => {
  const site = await addSite(page, { timezone: zone });
  const late = { hours: 23, minutes: 59 };
  await site.send(
    ...visits(3, daysAgo(0)),
    ...visits(4, daysAgo(1)),
    ...visits(2, daysAgo(3)),
    ...visits(1, daysAgo(7)),
    ...visits(5, daysAgo(7).plus(late)),
    ...visits(2, daysAgo(8)),
    ...visits(12, daysAgo(0).minus({ years: 1 })),
    ...visits(5, daysAgo(0).minus({ years: 1 }).plus(late)),
  );
  await page.goto('/dashboard?range=7d');
  await expect(tile(page, 'Visitors')).toHaveAccessibleName('Visitors 9 up 200.0%');
  await expect(page.getByRole('button', { name: /^Comparison/ })).toBeHidden();

  await page.keyboard.press('c');
  const row = (ago: number, now: number, then: number) =>
    `${day(ago)} | ${now} | ${now} | ${day(ago + 7)} | ${then} | ${then}`;
  await expectRows(table(page), [
    ...[row(6, 0, 0), row(5, 0, 0), row(4, 0, 0), row(3, 2, 0), row(2, 0, 0), row(1, 4, 2)],
    `${day(0)} (so far) | 3 | 3 | ${day(7)} (same part) | 1 | 1`,
    `${day(-1)} (forecast) | 2 | 2`,
  ]);

  await choose(page, 'Comparison: Previous period', 'Last year');
  await expect(tile(page, 'Visitors')).toHaveAccessibleName('Visitors 9 down 25.0%');
  await page.goto('/dashboard');
  await expect(page).toHaveURL(`/dashboard?project=${site.id}&range=7d&compare=year`);

  await choose(page, 'Comparison: Last year', 'Custom period');
  await expect(page.getByPlaceholder('First day')).toBeFocused();
  await page.keyboard.type(`${daysAgo(8).toISODate()}\n`);
  await expect(page.getByPlaceholder('Last day')).toBeFocused();
  await page.keyboard.type(`${daysAgo(7).toISODate()}\n`);
  await expect(tile(page, 'Visitors')).toHaveAccessibleName('Visitors 9 up 12.5%');
  await page.goBack();
  await choose(page, 'Comparison: Last year', 'Disable comparison');
  await expect(page).toHaveURL(`/dashboard?project=${site.id}&range=7d`);
  await expect(page.getByRole('button', { name: /^Date range/ })).toBeFocused();
});

test('weeks meet stretches of their own length, and zooming leaves custom dates behind', async ({ page }) => {
  const site = await addSite(page);
  const on = (count: number, date: string) => visits(count, DateTime.fromISO(`${date}T12:00Z`));
  await site.send(
    ...on(1, '2024-01-04'),
    ...on(2, '2024-01-10'),
    ...on(4, '2024-02-04'),
    ...on(8, '2024-02-05'),
  );
  await page.goto('/dashboard?range=2024-02-05_2024-03-07&granularity=weekly&compare=2024-01-04_2024-02-04');
  const rows = table(page).getByRole('row');
  await expect(rows.nth(1)).toHaveText('Week of Feb 5, 202488Jan 4, 2024 - Jan 10, 202433');
  await expect(rows.last()).toHaveText('Week of Mar 4, 202400Feb 1, 2024 - Feb 4, 202444');
  await chart(page).click();
  await expect(page).toHaveURL(/compare=previous/);
});

test('a click or Enter zooms from months down to an hour, and Back undoes it', async ({ page }) => {
  const site = await addSite(page, { timezone: zone });
  const at = (time: string) => DateTime.fromISO(time, { zone });
  await site.send(
    ...visits(1, at('2024-02-29T01:20')),
    ...visits(2, at('2024-02-29T02:00')),
    ...visits(4, at('2024-02-10')),
    ...visits(8, at('2024-03-01')),
  );
  await page.goto('/dashboard?range=2024-01-01_2024-03-31&granularity=monthly');
  await expect(figure(page, 'Visitors')).toHaveText('15');
  await chart(page).click();
  await expect(page).toHaveURL(/range=2024-02-01_2024-02-29/);
  await expect(figure(page, 'Visitors')).toHaveText('7');

  await expect(table(page).getByRole('row')).toHaveCount(1 + 29);
  await page.keyboard.press('End');
  await expect(page.getByText('Thu, Feb 29, 2024, Visitors 3, Page views 3')).toBeAttached();
  await page.keyboard.press('Enter');
  await expect(table(page).getByRole('row')).toHaveCount(1 + 24);
  for (const key of ['Home', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expectRows(
    table(page),
    ['00 | 0 | 0', '15 | 1 | 1', '30 | 0 | 0', '45 | 0 | 0'].map((row) => `Thu, Feb 29, 01:${row}`),
  );
  await page.reload();
  await expect(page.getByRole('button', { name: 'Date range: Feb 29, 2024, 01:00 - 02:00' })).toBeVisible();
  await expect(figure(page, 'Visitors')).toHaveText('1');
  await page.goBack();
  await expect(figure(page, 'Visitors')).toHaveText('3');
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('the first tap shows a bucket, and the second zooms in', async ({ page }) => {
    const site = await addSite(page);
    await site.send({ timestamp: '2024-02-10T12:00:00Z' });
    await page.goto('/dashboard?range=2024-01-01_2024-03-31&granularity=monthly');
    await chart(page).tap();
    expect(page.url()).toContain('range=2024-01-01_2024-03-31');
    await chart(page).tap();
    await expect(page).toHaveURL(/range=2024-02-01_2024-02-29/);
  });
});

test('all eleven KPIs show, and each site keeps its own six pins and their order', async ({ page }) => {
  const other = await addSite(page, { name: 'other.example' });
  const site = await addSite(page);
  const start = DateTime.now().minus({ minutes: 30 });
  await site.send(
    { visitor_id: 'a', timestamp: start.toISO(), scroll_depth: 80 },
    {
      visitor_id: 'a',
      timestamp: start.plus({ minutes: 3 }).toISO(),
      event_name: 'conversion',
      properties: { revenue: 30 },
    },
    { visitor_id: 'b', scroll_depth: 40 },
  );
  await page.goto('/dashboard');
  const values = page.getByRole('group', { name: 'Key figures' }).locator('data');
  await expect(values).toHaveText([
    '2',
    '$30',
    '50.0%',
    '1',
    '1m 30s',
    '$15',
    '2',
    '50.0%',
    '60.0%',
    '3',
    '1',
  ]);

  const press = (name: string) => page.getByRole('button', { name, exact: true }).press('Enter');
  await press('Customize KPIs');
  await press('Pin Events');
  await expect(page.getByText('6 KPIs are pinned already')).toBeVisible();
  await press('Pin Revenue');
  await press('Pin Events');
  await press('Move Events up');
  await page.keyboard.press('Enter');
  await press('Move Visitors down');
  await page.keyboard.press('Enter');
  const rows = page.getByRole('dialog').getByRole('listitem');
  await rows.filter({ hasText: 'Session time' }).dragTo(rows.first());
  await press('Done');
  await page.reload();
  const pinned = page.getByRole('group', { name: 'Pinned' }).locator('button > :first-child');
  await expect(pinned).toHaveText([
    'Session time',
    'Conversion rate',
    'Conversions',
    'Visitors',
    'Events',
    'Revenue/visitor',
  ]);
  await page.goto(`/dashboard?project=${other.id}`);
  await expect(pinned).toHaveText([
    'Visitors',
    'Revenue',
    'Conversion rate',
    'Conversions',
    'Session time',
    'Revenue/visitor',
  ]);
});

test('a note is pinned to its day, changed and deleted', async ({ page }) => {
  const site = await addSite(page, { timezone: zone });
  await site.send(...visits(1, daysAgo(1)));
  await page.goto('/dashboard?range=7d');
  await page.getByRole('button', { name: 'Notes' }).press('Enter');
  const text = page.getByLabel('Note', { exact: true });
  await expect(text).toBeFocused();
  await expect(page.getByLabel('Date', { exact: true })).toHaveValue(daysAgo(0).toISODate()!);
  await page.getByLabel('Date', { exact: true }).fill(daysAgo(2).toISODate()!);
  await text.fill('<b>Launch</b>');
  await text.press('Enter');
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText('<b>Launch</b>');
  await page.keyboard.press('Escape');

  // What lies under the pin is the bucket of its day.
  const pin = page.getByRole('button', {
    name: `Note on ${daysAgo(2).toFormat('MMM d, yyyy')}: <b>Launch</b>`,
  });
  const box = (await pin.boundingBox())!;
  await page.mouse.click(box.x + box.width / 2, box.y + 100);
  await expect(page).toHaveURL(new RegExp(`range=${daysAgo(2).toISODate()}_${daysAgo(2).toISODate()}`));
  await page.goBack();

  await pin.click();
  await expect(text).toHaveValue('<b>Launch</b>');
  await text.fill('Relaunch');
  await page.getByRole('button', { name: 'Save note' }).click();
  await page.getByRole('button', { name: 'Delete Relaunch' }).press('Enter');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No notes yet')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Note on/ })).toHaveCount(0);
});

test("the overview's lists and dialogs fit 375 px and pass axe", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await followSystemTheme(page);
  const site = await addSite(page, { timezone: zone });
  const long = 'long'.repeat(40);
  const root = `/api/v1/projects/${site.id}`;
  await page.request.post(`${root}/notes`, { data: { date: daysAgo(0).toISODate(), text: long } });
  const data = { name: long, goal_type: 'event_name', conditions: { event_name: 'x' } };
  const goal = await (await page.request.post(`${root}/goals`, { data })).json();
  await site.send({ path: `/${long}` });
  await page.goto(`/dashboard?range=7d&compare=previous&goals=${goal.id}`);
  await expect(page.getByRole('button', { name: /^Note on/ })).toBeVisible();

  await lookOnPhone(page, 'overview', '[aria-label=Overview]');
  for (const [name, button, content] of [
    ['live', /online$/, long],
    ['goals', /^Conversion goal/, long],
    ['tiles', /^Customize/, 'Events'],
    ['notes', /^Notes$/, long],
  ] as const) {
    await page.getByRole('button', { name: button }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText(content);
    await expect(dialog).toBeInViewport({ ratio: 1 });
    await lookOnPhone(page, `overview-${name}`, '[role=dialog]');
    await page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  }
});
