import { DateTime } from 'luxon';
import { addSite, card, choose, expect, expectRows, figure, minutesAgo, signUp, test, tile } from './support';

// Far from every site's zone, so that a date worked out in the browser's would show.
test.use({ timezoneId: 'America/Los_Angeles' });
test.beforeEach(({ page }) => signUp(page));

/** A zone of a half-hour offset in which it is far from midnight, so that no test runs across a change of day. */
const zone = ['Asia/Kolkata', 'Australia/Darwin'].find(
  (name) => ![23, 0].includes(DateTime.now().setZone(name).hour),
)!;
const daysAgo = (days: number) =>
  DateTime.now().setZone(zone).setLocale('en-US').startOf('day').minus({ days });

test('an empty dashboard says how to get data, and fills by itself', async ({ page }) => {
  const site = await addSite(page);
  // A browser whose clock is behind must still see the newest event.
  await page.clock.install({ time: Date.now() - 2 * 3_600_000 });
  await page.goto('/dashboard');
  await expect(page.getByRole('link', { name: 'Get the script' })).toHaveAttribute(
    'href',
    new RegExp(site.id),
  );
  await expect(page.getByText('No visits in this period')).toBeVisible();
  await expect(card(page, 'Pages')).toContainText('No data for this period');

  await site.send({ path: '/first' });
  await expect(figure(page, 'Visitors')).toHaveText('1');
  await expectRows(card(page, 'Pages'), ['/first | 1 | 100.0%']);
  await expect(page.getByText('Waiting for the first visit')).toBeHidden();
  await expect(page.getByRole('group', { name: 'Live visitors' })).toHaveText('1 online');
});

test("presets and custom dates follow the site's zone, and are remembered", async ({ page }) => {
  const site = await addSite(page, { timezone: zone });
  const times = [
    DateTime.now(),
    daysAgo(0),
    daysAgo(0).minus({ seconds: 1 }),
    ...[6, 7, 27, 28, 200, 500, 900].map(daysAgo),
  ];
  await site.send(...times.map((time) => ({ timestamp: time.toISO() })));
  await page.goto('/dashboard');
  await expect(page.getByRole('button', { name: 'Date range: Last 24 hours' })).toBeVisible();

  for (const [preset, visitors, granularity] of [
    ['Today', 2, 'Hourly'],
    ['Yesterday', 1, 'Hourly'],
    ['Last 24 hours', 3, 'Hourly'],
    ['Last 4 weeks', 6, 'Daily'],
    ['Last 3 months', 7, 'Daily'],
    ['Last 12 months', 8, 'Monthly'],
    ['Last 24 months', 9, 'Monthly'],
    ['All time', 10, 'Monthly'],
    ['Last 7 days', 4, 'Daily'],
  ] as const) {
    await choose(page, /^Date range/, preset);
    await expect(figure(page, 'Visitors'), preset).toHaveText(`${visitors}`);
    await expect(page.getByRole('button', { name: `Granularity: ${granularity}` })).toBeVisible();
  }
  const day = (ago: number) => daysAgo(ago).toFormat('ccc, MMM d, yyyy');
  await expectRows(page.getByRole('table', { name: 'Chart data' }), [
    `${day(6)} | 1 | 1`,
    ...[5, 4, 3, 2].map((ago) => `${day(ago)} | 0 | 0`),
    `${day(1)} | 1 | 1`,
    `${day(0)} (so far) | 2 | 2`,
    `${day(-1)} (forecast) | 0 | 0`,
  ]);

  await page.keyboard.press('h');
  await expect(page.getByRole('button', { name: 'Date range: This hour' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Granularity: 15 minutes' })).toBeVisible();
  await page.goBack();
  await choose(page, /^Granularity/, 'Hourly');
  await expect(
    page.getByRole('rowheader', { name: `${daysAgo(6).toFormat('ccc, MMM d')}, 01:00` }),
  ).toBeAttached();
  await page.goto('/dashboard');
  await expect(page).toHaveURL(`/dashboard?project=${site.id}&range=7d&granularity=hourly`);

  await choose(page, /^Date range/, 'Custom date');
  const [first, last] = [daysAgo(27).toISODate(), daysAgo(6).toISODate()];
  await page.locator(`.ant-picker-cell-in-view[title="${first}"]`).click();
  await page.locator(`.ant-picker-cell-in-view[title="${last}"]`).click();
  await expect(page).toHaveURL(`/dashboard?project=${site.id}&range=${first}_${last}`);
  await expect(figure(page, 'Visitors')).toHaveText('3');

  await choose(page, /^Date range/, 'Custom date');
  await page.locator(`.ant-picker-cell-in-view[title="${last}"]`).click();
  await page.locator(`.ant-picker-cell-in-view[title="${last}"]`).click();
  await expect(page).toHaveURL(new RegExp(`range=${last}_${last}`));
  await expect(figure(page, 'Visitors')).toHaveText('1');
});

test('tiles show the true change, and choose up to three metrics for the chart', async ({ page }) => {
  const site = await addSite(page, { timezone: zone, currency: 'EUR' });
  const visits = (count: number, time: DateTime) =>
    Array.from({ length: count }, () => ({ timestamp: time.toISO() }));
  // The five came later yesterday than it is now, so today is not compared with them.
  await site.send(
    ...visits(3, daysAgo(0)),
    ...visits(2, daysAgo(1)),
    ...visits(5, daysAgo(0).minus({ seconds: 1 })),
  );
  await site.pay({ amount: 30, currency: 'EUR' });
  await site.pay({ amount: 40, currency: 'EUR', timestamp: daysAgo(1).toISO() });
  await site.pay({ amount: 1200, currency: 'JPY' });
  await page.goto('/dashboard?range=today');
  await expect(tile(page, 'Visitors')).toHaveAccessibleName('Visitors 3 up 50.0%');
  await expect(tile(page, 'Revenue')).toHaveAccessibleName('Revenue €30 down 25.0%');
  await expect(page.getByText(/not converted: ¥1,200/)).toBeVisible();

  await tile(page, 'Revenue').click();
  await tile(page, 'Conversions').click();
  await expect(
    page.getByRole('img', { name: 'Chart of Visitors, Page views, Revenue', exact: true }),
  ).toBeVisible();
  await tile(page, 'Page views').click();
  await tile(page, 'Conversions').click();
  await expect(page.getByRole('img', { name: 'Chart of Visitors, Revenue, Conversions' })).toBeVisible();
});

test('a rolling range moves with the clock on refresh', async ({ page }) => {
  const site = await addSite(page);
  await site.send({ timestamp: minutesAgo(22 * 60) }, { timestamp: minutesAgo(30) });
  await page.goto('/dashboard?range=24h');
  await expect(figure(page, 'Visitors')).toHaveText('2');

  // The app takes the time from the server's answers.
  await page.route('**/api/v1/**', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), date: new Date(minutesAgo(-180)).toUTCString() },
    });
  });
  await page.waitForResponse((response) => Date.parse(response.headers().date!) > Date.now() + 60_000);
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(figure(page, 'Visitors')).toHaveText('1');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a range is chosen by keyboard alone', async ({ page }) => {
  await addSite(page);
  await page.goto('/dashboard');
  const button = page.getByRole('button', { name: /^Date range/ });
  await button.press('Enter');
  await expect(page.getByRole('menuitemradio', { name: 'This hour' })).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('menuitemradio', { name: 'Today' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(button).toHaveText('Today');
  await expect(button).toBeFocused();

  await page.keyboard.press('u');
  await expect(page.getByPlaceholder('First day')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('u');
  await expect(page.getByPlaceholder('First day')).toBeFocused();
  await page.keyboard.type('2023-12-17\n');
  await expect(page.getByPlaceholder('Last day')).toBeFocused();
  await page.keyboard.type('2024/2/29\n');
  await expect(button).toHaveText('Dec 17, 2023 - Feb 29, 2024');
  await expect(page.getByRole('menu')).toBeHidden();
});

test('the picker searches and changes sites', async ({ page }) => {
  const older = await addSite(page, { name: 'older.example' });
  await older.send({}, {});
  await addSite(page, { name: 'newer.example' });
  await page.goto('/dashboard?project=someone-elses');
  await expect(page.getByText('not in your account')).toBeVisible();
  await page.getByRole('button', { name: 'Website: newer.example' }).click();
  await expect(page.getByPlaceholder('Search')).toBeFocused();
  await page.keyboard.type('zzz');
  await expect(page.getByText('No projects found')).toBeVisible();
  await page.getByPlaceholder('Search').fill(' OLD');
  await page.keyboard.press('Enter');
  await expect(figure(page, 'Visitors')).toHaveText('2');
  await page.goto('/dashboard');
  await expect(page.getByRole('button', { name: 'Website: older.example' })).toBeVisible();
});

test('the live pill goes offline, reconnects and recovers', async ({ page }) => {
  await addSite(page);
  await page.route('**/stats/live', (route) => route.abort());
  await page.goto('/dashboard');
  const pill = page.getByRole('group', { name: 'Live visitors' });
  await expect(pill).toHaveText('Offline');

  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/stats/live', (route) => held.then(() => route.continue()));
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(pill).toHaveText('Reconnecting');
  release();
  await expect(pill).toHaveText('0 online');
});
