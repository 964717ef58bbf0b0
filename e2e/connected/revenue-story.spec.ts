// The real tracker, a fake Stripe and a fake central bank, from the first visit to the figure on the screen.
import { signUp, TestSite } from '../../test/support/client';
import { followSystemTheme, look } from '../app/look';
import { addSite, card, CHROME, expect, expectRows, signUp as signUpIn } from '../app/support';
import { daysAgo, test } from './product';

test('a campaign gets the net dollars of a direct return, paid in euros and partly refunded', async ({
  page,
  browser,
  serve,
  around,
}) => {
  const owner = await signUp(around.url);
  const site = await TestSite.add(owner, { allow_localhost: true });
  const shop = around.stripe.open();
  await shop.connect(site);
  const port = await serve(
    () =>
      `<script defer src="${around.url}/js/script.js" data-website-id="${site.id}" data-allow-localhost="true"></script>`,
  );

  // The server dates a beacon itself, so the first one is carried back two days through the events API.
  const buyer = await (await browser.newContext()).newPage();
  const isPageview = (body: string | null) => body?.includes('"event_name":"pageview"') ?? false;
  await buyer.route('**/collect', (route) =>
    route.fulfill({ status: 202, json: {}, headers: { 'access-control-allow-origin': '*' } }),
  );
  const [arrival] = await Promise.all([
    buyer.waitForRequest((request) => isPageview(request.postData())),
    buyer.goto(`http://localhost:${port}/?utm_source=newsletter&utm_campaign=Spring`),
  ]);
  await site.post([{ ...arrival.postDataJSON(), user_agent: CHROME, timestamp: daysAgo(2) }]);
  await buyer.goto('about:blank');
  await buyer.unroute('**/collect');

  await Promise.all([
    buyer.waitForResponse(
      (response) => isPageview(response.request().postData()) && response.status() === 202,
    ),
    buyer.goto(`http://localhost:${port}/pricing`),
  ]);
  const visitor = await buyer.evaluate<string>('footfall.visitor_id');
  await buyer.context().close();

  // Stripe keeps whole seconds, and the sale must not seem older than the visit.
  const at = Date.now() + 1000;
  shop.refund(shop.sell({ amount: 10_000, currency: 'EUR', visitor, at }), 2000, at + 1000);
  await shop.deliver(site);
  const range = { from: daysAgo(7).slice(0, 10), to: daysAgo(-2).slice(0, 10) };
  await expect
    .poll(async () => (await site.metrics(range)).revenue, { timeout: 60_000, intervals: [250] })
    .toBe(86.76);

  const [name, value] = owner.headers.cookie!.split('=') as [string, string];
  await page.context().addCookies([{ name, value, url: around.url }]);
  await page.goto(`/revenue?range=${range.from}_${range.to}`);
  const attribution = card(page, 'Attribution');
  await attribution.getByLabel('Attribute by').click();
  await page.getByRole('option', { name: 'UTM Campaign' }).click();
  await expectRows(attribution, [
    'spring | $86.76 | $86.76 | $43.38',
    'No campaign | $0.00 | $0.00 | $43.38',
  ]);
  await expect(card(page, 'Payments').locator('summary')).toHaveText([
    /Refundnewsletter · spring2 visits-\$21\.69-€20\.00/,
    /Salenewsletter · spring2 visits\$108\.45€100\.00/,
  ]);
});

test('an operator imports a rate that the bank does not quote, and the payment that waited is converted', async ({
  page,
  around,
}) => {
  await followSystemTheme(page);
  await signUpIn(page);
  const token = () => /operator\/claim\?token=(\S+)\s/.exec(around.printed())?.[1];
  await expect.poll(token).toBeTruthy();
  await expect(await page.request.post('/api/v1/operator/claim', { data: { token: token() } })).toBeOK();
  const site = await addSite(page, { currency: 'EUR' });
  await site.pay({ amount: 1.5, currency: 'KWD', timestamp: '2026-06-10T12:00:00Z' });

  await page.goto('/revenue?range=2026-06-01_2026-06-30');
  await page.getByRole('link', { name: 'See the rates' }).click();
  await page.getByRole('button', { name: 'Import rates' }).click();
  const dialog = page.getByRole('dialog', { name: 'Import exchange rates' });
  const buffer = Buffer.from('Date;KWD\n10/06/2026;0,375\n');
  await dialog.getByLabel('File of rates').setInputFiles({ name: 'rates.csv', mimeType: 'text/csv', buffer });
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await dialog.getByLabel('Day first').check();
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
  const rates = card(page, 'Exchange rates');
  await rates.locator('summary').click();
  await expect(rates.getByRole('row', { name: /KWD.*Jun 10, 2026.*0\.375/ })).toBeVisible();
  await look(page, 'rates');
  const summary = `/api/v1/projects/${site.id}/stats/summary?from=2026-06-10&to=2026-06-10`;
  await expect.poll(async () => (await (await page.request.get(summary)).json()).metrics.revenue).toBe(4);
});
