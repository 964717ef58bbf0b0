import type { Browser, Page } from '@playwright/test';
import { addSite, expect, signUp, snippet, test } from './support';

/** Chromium resolves every `*.localhost` to this computer, and each host has its own storage. */
async function openShop(page: Page, serve: (html: () => string) => Promise<number>, settings: object) {
  await signUp(page);
  const site = await addSite(page, { name: 'shop.localhost' });
  await page.request.patch(`/api/v1/projects/${site.id}`, { data: settings });
  await page.goto(`/websites/${site.id}/settings`);
  const html = await snippet(page).innerText();
  const at = (host: string, path = '/') => `http://${host}.localhost:${port}${path}`;
  const port: number = await serve(
    () =>
      `<!doctype html>${html}<a href="${at('app.shop', '/signup?plan=pro#form')}">App</a> <a href="${at('pay.other')}">Other</a>`,
  );
  async function read(path: string) {
    const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
    return (
      await page.request.get(`/api/v1/projects/${site.id}/${path}&from=${day(-1)}&to=${day(1)}`)
    ).json();
  }
  const rows = async (dimension: string) =>
    (await read(`stats/breakdown?dimension=${dimension}`)).rows.map(
      (row: any) => `${row.value} ${row.visitors} ${row.pageviews}`,
    );
  return { at, rows, read };
}

const newVisitor = async (browser: Browser) => (await browser.newContext()).newPage();
const idOf = (visitor: Page) => visitor.evaluate<string>('footfall.visitor_id');

/** Waits until the page has been counted, and has the module that the answer asked for. */
async function arrive(visitor: Page, go: Promise<unknown>) {
  const [module] = await Promise.all([visitor.waitForResponse(/extras\.js$/), go]);
  await visitor.evaluate(`import(${JSON.stringify(module.url())}).then(() => {})`);
}

test('from www to app is one visitor with one source, and a shared link merges nobody', async ({
  page,
  browser,
  serve,
}) => {
  const { at, rows, read } = await openShop(page, serve, {});
  const [ada, pasted, mailed] = [
    await newVisitor(browser),
    await newVisitor(browser),
    await newVisitor(browser),
  ];
  await Promise.all([ada.waitForResponse(/collect$/), ada.goto(at('www.shop', '/?utm_source=newsletter'))]);
  const id = await idOf(ada);
  const [request] = await Promise.all([ada.waitForRequest(/signup/), ada.getByText('App').click()]);
  expect(request.url()).toContain(id);
  await expect(ada).toHaveURL(at('app.shop', '/signup?plan=pro#form'));
  expect(await idOf(ada)).toBe(id);

  await pasted.goto(request.url());
  await mailed.goto(request.url(), { referer: 'http://chat.example/' });
  for (const other of [pasted, mailed]) await expect(other).toHaveURL(at('app.shop', '/signup?plan=pro'));
  expect(new Set([id, await idOf(pasted), await idOf(mailed)]).size).toBe(3);

  await expect.poll(() => rows('channel')).toEqual(['chat.example 1 1', 'newsletter 1 2', 'null 1 1']);
  const logged = JSON.stringify(await read('events?'));
  expect(logged).toContain('plan=pro');
  expect(logged).not.toContain('_ff.');
  for (const visitor of [ada, pasted, mailed]) await visitor.context().close();
});

test('the visitor follows a link to an additional domain and back, and neither is outbound', async ({
  page,
  browser,
  serve,
}) => {
  const { at, rows } = await openShop(page, serve, { additional_domains: ['other.localhost'] });
  const ada = await newVisitor(browser);
  await arrive(ada, ada.goto(at('www.shop', '/?utm_source=newsletter')));
  await arrive(ada, ada.getByText('Other').click());
  await expect(ada).toHaveURL(at('pay.other'));
  await arrive(ada, ada.getByText('App').click());
  await expect.poll(() => rows('channel')).toEqual(['newsletter 1 3']);
  expect(await rows('event_name')).not.toContainEqual(expect.stringContaining('outbound_link'));
  await ada.context().close();
});

test("a storage-free site's snippet stores nothing, and still sees one visitor on two hosts", async ({
  page,
  browser,
  serve,
}) => {
  const { at, rows } = await openShop(page, serve, { identity_mode: 'storage_free' });
  // A derived id ends at midnight UTC, so the visit must not span it.
  await expect
    .poll(() => 86_400_000 - (Date.now() % 86_400_000), { timeout: 70_000 })
    .toBeGreaterThan(60_000);
  const ada = await newVisitor(browser);
  await arrive(ada, ada.goto(at('www.shop', '/?utm_source=newsletter')));
  await arrive(ada, ada.getByText('App').click());
  await expect.poll(() => rows('channel')).toEqual(['newsletter 1 2']);
  expect(await idOf(ada)).toMatch(/^[\w-]{22}$/);
  expect(await ada.context().storageState()).toEqual({ cookies: [], origins: [] });
  await ada.context().close();
});
