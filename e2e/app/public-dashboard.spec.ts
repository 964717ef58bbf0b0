import type { FrameLocator, Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { addSite, card, expect, expectRows, figure, minutesAgo, signUp, test } from './support';

/** Saves waiting for the dashboard's next poll, unless that has already closed it. */
const refresh = (within: Page | FrameLocator) =>
  within
    .getByRole('button', { name: 'Refresh' })
    .evaluateAll((buttons) => buttons.forEach((button) => (button as HTMLElement).click()));

test('a public link shows the figures, revenue only once the owner says so, and dies when regenerated', async ({
  page,
  browser,
  baseURL,
}) => {
  const owner = await browser.newPage({ baseURL, reducedMotion: 'reduce' });
  await signUp(owner);
  const site = await addSite(owner);
  await site.send(
    { visitor_id: 'buyer', path: '/pricing', timestamp: minutesAgo(10) },
    { path: '/', timestamp: minutesAgo(9) },
    { path: '/', timestamp: minutesAgo(8) },
  );
  await site.pay({ amount: 49, footfall_visitor_id: 'buyer', timestamp: minutesAgo(5) });

  await owner.goto(`/websites/${site.id}/settings?tab=public`);
  await owner.getByRole('switch', { name: 'Enable public dashboard' }).click();
  await expect(owner.getByText('Settings updated successfully')).toBeVisible();
  const link = await owner.getByRole('figure', { name: 'Public link' }).locator('code').innerText();

  const refused: string[] = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
  await followSystemTheme(page);
  await page.goto(`${link}?range=7d`);
  await expect(figure(page, 'Visitors')).toHaveText('3');
  await expectRows(card(page, 'Pages'), ['/ | 2 | 66.7%', '/pricing | 1 | 33.3%']);
  await expect(page.getByRole('table', { name: 'Chart data' })).toBeAttached();
  await expect(page.locator('body')).not.toContainText(
    /revenue|\$|NaN|Export|Segments|Notes|Properties|Exit link/i,
  );
  await look(page, 'public');
  await card(page, 'Pages').getByRole('button', { name: 'DETAILS' }).click();
  await expectRows(page.getByRole('dialog'), ['/ | 2 | 66.7%', '/pricing | 1 | 33.3%']);
  await page.getByRole('dialog').getByText('/pricing').click();
  await expect(figure(page, 'Visitors')).toHaveText('1');
  expect(refused).toEqual([]);

  await owner.getByRole('switch', { name: 'Show revenue' }).click();
  await expect(owner.getByRole('switch', { name: 'Show revenue' })).toBeChecked();
  await page.reload();
  await expect(figure(page, 'Revenue')).toHaveText('$49');

  // The page must not wait for its next poll, or it would draw answers that lack money into cells for money.
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true, configurable: true }));
  await owner.getByRole('switch', { name: 'Show revenue' }).click();
  await expect(owner.getByRole('switch', { name: 'Show revenue' })).not.toBeChecked();
  await refresh(page);
  await expect(page.locator('body')).not.toContainText(/revenue|\$|NaN/i);
  await expect(figure(page, 'Visitors')).toHaveText('1');
  await page.evaluate(() => Reflect.deleteProperty(document, 'hidden'));

  await owner.getByRole('button', { name: 'Regenerate link' }).click();
  await owner.getByRole('button', { name: 'Regenerate', exact: true }).click();
  await expect(owner.getByText('Public link regenerated')).toBeVisible();
  await refresh(page);
  await expect(page.getByRole('heading', { name: 'This dashboard is not available' })).toBeVisible();
  await owner.close();
});

test('another site can frame the embed and nothing else, and its password needs no cookie', async ({
  page,
  browser,
  serve,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send({ timestamp: minutesAgo(5) });
  await page.goto(`/websites/${site.id}/settings?tab=public`);
  await page.getByRole('switch', { name: 'Enable public dashboard' }).click();
  await page.getByRole('switch', { name: 'Require a password' }).click();
  await page.getByLabel('New password').fill('open sesame');
  await page.getByRole('button', { name: 'Save password' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('radiogroup', { name: 'Theme of the embed' }).getByText('Dark').click();
  await look(page, 'public-tab');
  const code = (name: string) => page.getByRole('figure', { name }).locator('code').innerText();
  const [link, embed] = [await code('Public link'), await code('Embed code')];

  for (const address of [link, '/dashboard?embed=true', '/public/x/../../team?embed=true'])
    expect((await page.request.get(address)).headers()['x-frame-options']).toBe('SAMEORIGIN');

  const host = await browser.newPage({ reducedMotion: 'reduce' });
  // To a browser, localhost and 127.0.0.1 are different sites.
  await host.goto(
    `http://localhost:${await serve(() => embed.replace('embed=true', 'embed=true&range=7d'))}`,
  );
  const frame = host.frameLocator('iframe');
  const password = frame.getByLabel('Password', { exact: true });
  await password.fill('not this one');
  await password.press('Enter');
  await expect(frame.getByText('The password is wrong.')).toBeVisible();
  await password.fill('open sesame');
  await frame.getByRole('button', { name: 'View dashboard' }).click();
  await expect(frame.getByRole('group', { name: 'Pinned' }).locator('data').first()).toHaveText('1');
  await expect(frame.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(frame.getByRole('banner')).toHaveCount(0);
  expect(await host.context().cookies()).toEqual([]);

  await page.request.patch(`/api/v1/projects/${site.id}/public-dashboard`, {
    data: { password: 'another one' },
  });
  await refresh(frame);
  await expect(password).toBeVisible();
  await host.close();
});
