import type { Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { addSite, card, CHROME, expect, IPHONE, signUp, test } from './support';

const headline = (page: Page) => card(page, 'Map').getByRole('heading', { level: 2 }).first();

async function pick(page: Page, menu: string, option: string) {
  await page.getByRole('combobox', { name: menu }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

const withoutWebGl = (page: Page) =>
  page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (
      this: HTMLCanvasElement,
      kind: string,
      options: unknown,
    ) {
      return kind.includes('webgl') ? null : getContext.call(this, kind, options);
    } as typeof getContext;
  });

test('a beacon puts its visitor on the open map, and a dot opens their card', async ({ page }) => {
  await signUp(page);
  const site = await addSite(page);
  await page.goto('/visitors-map');
  await expect(page.getByText('Nobody is here right now')).toBeVisible();
  await expect(page.getByRole('radio', { name: 'Satellite' })).toBeDisabled();
  const globe = page.getByRole('region', { name: 'Globe of visitors' });
  await expect(globe).toBeVisible({ timeout: 60_000 });

  await page.request.post('/api/v1/collect', {
    data: {
      website_id: site.id,
      event_name: 'pageview',
      url: 'https://shop.example/hello',
      visitor_id: 'beacon',
    },
    headers: { 'user-agent': CHROME },
  });
  await expect(headline(page)).toHaveText('1 visitor');
  await expect(card(page, 'Live feed')).toContainText('Viewed /hello');
  await expect(page.getByText('1 with no location')).toBeVisible();

  // The globe turns to a chosen visitor, which puts their dot in its middle.
  await site.send({
    visitor_id: 'ada',
    ip: '81.151.10.10',
    path: '/pricing',
    referrer: 'https://www.google.com/',
  });
  await card(page, 'Live feed')
    .getByRole('button', { name: /United Kingdom/ })
    .click();
  await card(page, 'Visitor').getByRole('button', { name: 'Close' }).click();
  await expect(async () => {
    await globe.click();
    await expect(card(page, 'Visitor')).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(card(page, 'Visitor').getByRole('definition')).toHaveText([
    '/pricing',
    '0s',
    '1',
    'google.com (Organic)',
    'Desktop, Windows',
    'Chrome',
    'ada',
  ]);
  await expect(card(page, 'Visitor')).toContainText('40 · Medium');
  await expect(card(page, 'Visitor').getByRole('listitem')).toHaveText([
    'Session time0/30',
    'Pages viewed5/25',
    'Referrer quality20/20',
    'Device15/15',
    'Return visitor0/10',
  ]);
});

test("Streets draws the operator's tiles, with their credit", async ({ page, baseURL }) => {
  await signUp(page);
  await addSite(page);
  await page.route('**/live-map/tiles', (route) =>
    route.fulfill({
      json: { satellite: null, streets: `${baseURL}/tiles/{z}/{x}/{y}.png`, attribution: '© Tile makers' },
    }),
  );
  await page.route('**/tiles/*/*/*.png', (route) => route.fulfill({ status: 404 }));
  await page.goto('/visitors-map');
  const tile = page.waitForRequest(/\/tiles\/\d+\/\d+\/\d+\.png$/, { timeout: 90_000 });
  await page.getByText('Streets').click();
  await tile;
  await expect(page.getByText('© Tile makers')).toBeVisible();
});

test('without WebGL a list stands in, and the four filters narrow it', async ({ page }) => {
  await withoutWebGl(page);
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send(
    { visitor_id: 'ada', ip: '81.151.10.10', path: '/ada', referrer: 'https://www.google.com/' },
    { visitor_id: 'bob', ip: '77.188.10.10', path: '/bob', user_agent: IPHONE },
    { visitor_id: 'cyd', ip: '77.188.10.10', path: '/cyd', referrer: 'https://t.co/x' },
  );
  await page.goto('/visitors-map');
  await expect(page.getByText('The globe needs WebGL')).toBeVisible();
  const rows = page.getByRole('list', { name: 'Visitors' }).getByRole('listitem');
  await expect(rows).toHaveCount(3);

  await pick(page, 'Country', 'Germany');
  await expect(headline(page)).toHaveText('2 of 3 visitors');
  await pick(page, 'Device', 'Mobile');
  await expect(rows).toHaveText([/\/bob/]);
  await pick(page, 'Referrer', 'Social');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await pick(page, 'Referrer', 'Social');
  await expect(rows).toHaveText([/\/cyd/]);
  await pick(page, 'Referrer', 'All referrers');
  await page.getByLabel('Search by visitor ID or city').fill(' ADA ');
  await expect(rows).toHaveText([/\/ada/]);
  await rows.getByRole('button').click();
  await look(page, 'map-list');
});

test('a visitor is active for 30 seconds, and shown for 5 minutes', async ({ page }) => {
  await withoutWebGl(page);
  await signUp(page);
  await addSite(page);
  await page.clock.install();
  // One message and no more, so that only the page's clock moves.
  await page.addInitScript(
    (data) => {
      window.EventSource = class {
        set onmessage(take: (event: object) => void) {
          Object.assign(window, { deliver: () => take({ data }) });
        }
        close() {}
      } as unknown as typeof EventSource;
    },
    JSON.stringify({
      now: new Date(0),
      total: 1,
      gone: [],
      feed: [],
      changed: [
        {
          visitor_id: 'a',
          last_seen_at: new Date(0),
          point: null,
          country: null,
          city: null,
          device: null,
          page: '/',
          score: 0,
        },
      ],
    }),
  );
  await page.goto('/visitors-map');
  await expect(page.getByText('The globe needs WebGL')).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.evaluate('deliver()');
  await page.clock.fastForward(29_000);
  await expect(page.getByText('1 active in the last 30 seconds')).toBeVisible();
  await page.clock.fastForward(2000);
  await expect(page.getByText('1 idle')).toBeVisible();
  await page.clock.fastForward(268_000);
  await expect(headline(page)).toHaveText('1 visitor');
  await page.clock.fastForward(2000);
  await expect(page.getByText('Nobody is here right now')).toBeVisible();
});
