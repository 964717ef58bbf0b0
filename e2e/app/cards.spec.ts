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

test('all sixteen tabs, the UTM menu and the revenue toggle', async ({ page }) => {
  const site = await addSite(page);
  const tags = '?utm_source=letter&utm_medium=email&utm_campaign=spring&utm_term=boots&utm_content=top';
  const phone = {
    visitor_id: 'buyer',
    user_agent: IPHONE,
    screen_width: 390,
    screen_height: 844,
    locale: 'de-DE',
    ip: '141.20.1.1',
  };
  await site.send(
    { timestamp: minutesAgo(9) },
    { timestamp: minutesAgo(9) },
    { ...phone, path: `/offer${tags}`, referrer: 'https://www.news.example/a', timestamp: minutesAgo(8) },
    { ...phone, path: '/thanks', timestamp: minutesAgo(7) },
  );
  await site.pay({ amount: 80, footfall_visitor_id: 'buyer' });
  await page.goto('/dashboard');

  // How tags are joined and places are spelt is the server's business.
  const served = async (dimension: string) => {
    const params = { dimension, sort: 'revenue', from: minutesAgo(60), to: minutesAgo(-60) };
    const { value } = (
      await (await page.request.get(`/api/v1/projects/${site.id}/stats/breakdown`, { params })).json()
    ).rows[0];
    expect(value).toEqual(expect.any(String));
    return value;
  };
  const both = (others: string, buyer: string) => [`${others} | 2 | $0`, `${buyer} | 1 | $80`];
  for (const [title, tab, rows] of [
    ['Devices', 'OS', both('Windows', 'iOS')],
    ['Devices', 'Device', both('Desktop', 'Mobile')],
    ['Devices', 'Screen', both('Unknown', '390x844')],
    ['Devices', 'Browser', both('Chrome', 'Safari')],
    ['Pages', 'Hostname', ['shop.example | 3 | $80']],
    ['Pages', 'Page', [...both('/', '/offer'), '/thanks | 1 | $80']],
    ['Pages', 'Entry page', both('/', '/offer')],
    ['Pages', 'Exit page', both('/', '/thanks')],
    ['Locations', 'Region', both('Unknown', await served('region'))],
    ['Locations', 'Locale', both('Unknown', 'German (Germany)')],
    ['Locations', 'City', both('Unknown', await served('city'))],
    ['Locations', 'Country', both('Unknown', 'Germany')],
    ['Traffic', 'Referrer', both('Direct/None', 'news.example')],
    ['Traffic', 'Channel', both('Direct/None', 'letter')],
    ['Traffic', 'Keyword', both('No keyword', 'boots')],
    ['Traffic', 'Campaign', both('No campaign', await served('campaign'))],
  ] as [string, string, string[]][]) {
    await card(page, title).getByRole('tab', { name: tab, exact: true }).click();
    await expectRows(card(page, title), rows);
  }

  for (const [item, missing, value] of [
    ['UTM Source', 'No source', 'letter'],
    ['UTM Medium', 'No medium', 'email'],
    ['UTM Campaign', 'No campaign', 'spring'],
    ['UTM Term', 'No keyword', 'boots'],
    ['UTM Content', 'No content', 'top'],
  ] as const) {
    await choose(page, /UTM/, item);
    await expectRows(card(page, 'Traffic'), both(missing, value));
  }

  const locations = card(page, 'Locations');
  await locations.getByRole('radiogroup').getByText('Revenue').click();
  await expectRows(locations, both('Unknown', 'Germany').reverse());
  await expect(locations.locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  await expect(locations.getByRole('link', { name: 'IP Geolocation by DB-IP' })).toHaveAttribute(
    'href',
    'https://db-ip.com',
  );
  await locations.getByText('Germany').hover();
  await expect(page.getByRole('tooltip')).toContainText('Page views2Revenue$80.00');

  await locations.getByRole('button', { name: 'DETAILS' }).click();
  await page.getByPlaceholder('Search...').fill('germ');
  await expectRows(page.getByRole('dialog'), ['Germany | 1 | $80.00 | 33.3%']);
});

test('details are searched, sorted and paged', async ({ page }) => {
  const site = await addSite(page);
  const paths = Array.from({ length: 45 }, (_, index) => `/post-${index + 10}`);
  await site.send(...paths.map((path) => ({ path })), ...Array(5).fill({ path: '/post-33' }));
  await page.goto('/dashboard');
  await expect(card(page, 'Pages').locator('tbody tr')).toHaveCount(10);
  const open = card(page, 'Pages').getByRole('button', { name: 'DETAILS' });
  await open.click();

  const dialog = page.getByRole('dialog');
  const firstRow = dialog.getByRole('rowheader').first();
  await expect(firstRow).toHaveText('/post-33');
  await dialog.getByTitle('3', { exact: true }).click();
  await expect(dialog.getByText('Showing 41 to 45 of 45 results')).toBeVisible();
  await dialog.getByRole('button', { name: 'Page', exact: true }).click();
  await expect(dialog.getByText('Showing 1 to 20 of 45 results')).toBeVisible();
  await expect(firstRow).toHaveText('/post-54');
  await dialog.getByRole('button', { name: 'Page', exact: true }).click();
  await expect(firstRow).toHaveText('/post-10');
  await dialog.getByPlaceholder('Search...').fill(' POST-33 ');
  await expectRows(dialog, ['/post-33 | 6 | $0.00 | 12.0%']);
  await page.keyboard.press('Escape');
  await expect(open).toBeFocused();
});

test("a visitor's markup stays text", async ({ page }) => {
  const site = await addSite(page);
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  await site.send({ path: `/${encodeURIComponent(markup)}` });
  await page.goto('/dashboard');
  await expectRows(card(page, 'Pages'), [`/${markup} | 1 | 100.0%`]);
  await card(page, 'Pages').getByRole('rowheader').hover();
  await expect(page.getByRole('tooltip')).toContainText(markup);
  await expect(page.locator('img[src=x], b')).toHaveCount(0);
});

test('a failed card has its own error and retry', async ({ page }) => {
  const site = await addSite(page);
  await site.send({ timestamp: minutesAgo(5) });
  await page.route(/dimension=browser/, (route) =>
    route.fulfill({
      status: 503,
      json: { title: 'Unavailable', status: 503, detail: 'The database is restarting.' },
    }),
  );
  await page.goto('/dashboard');
  await expect(card(page, 'Devices').getByRole('alert')).toContainText('The database is restarting.');
  await expectRows(card(page, 'Pages'), ['/ | 1 | 100.0%']);
  await expect(figure(page, 'Visitors')).toHaveText('1');

  await page.unrouteAll();
  await card(page, 'Devices').getByRole('button', { name: 'Retry' }).click();
  await expectRows(card(page, 'Devices'), ['Chrome | 1 | 100.0%']);
});

test('a slow answer does not replace a newer one', async ({ page }) => {
  const site = await addSite(page);
  await site.send({ timestamp: minutesAgo(5) });
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route(/dimension=browser/, (route) => held.then(() => route.continue()));
  await page.goto('/dashboard');
  await card(page, 'Devices').getByRole('tab', { name: 'OS' }).click();
  await expectRows(card(page, 'Devices'), ['Windows | 1 | 100.0%']);

  const late = page.waitForResponse(/dimension=browser/);
  release();
  await (await late).finished();
  // A later answer on the screen shows that the slow one has been dealt with.
  await card(page, 'Pages').getByRole('tab', { name: 'Hostname' }).click();
  await expectRows(card(page, 'Pages'), ['shop.example | 1 | 100.0%']);
  await expectRows(card(page, 'Devices'), ['Windows | 1 | 100.0%']);
});
