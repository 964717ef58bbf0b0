// What the app's tests share: accounts, sites, traffic, and ways to read the dashboard.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

export { expect };
export const PASSWORD = 'correct horse';
export const newEmail = () => `owner-${randomUUID()}@example.com`;

export const CHROME =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36';
export const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';

export const test = base.extend<{
  serve: (html: (path: string) => string) => Promise<number>;
  watchdog: void;
}>({
  // Menus and dialogs then open at once, which shortens every test.
  contextOptions: { reducedMotion: 'reduce' },

  /** Serves pages on a loopback port of their own, so from another origin. */
  // eslint-disable-next-line no-empty-pattern
  serve: async ({}, use) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await use(async (html) => {
      const server = createServer((request, response) =>
        response.setHeader('content-type', 'text/html; charset=utf-8').end(html(request.url!)),
      ).listen(0, '127.0.0.1');
      servers.push(server);
      await once(server, 'listening');
      return (server.address() as AddressInfo).port;
    });
    for (const server of servers) server.close().closeAllConnections();
  },

  /** Every test fails if the app throws, breaks its security policy, or asks another host for anything. */
  watchdog: [
    async ({ page, baseURL }, use) => {
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on(
        'console',
        (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
      );
      page.on('request', (request) => request.url().startsWith(baseURL!) || faults.push(request.url()));
      await use();
      // The one thing that would outlast the test in a reused context.
      await page.context().clearPermissions();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

async function post(page: Page, path: string, data: object, key?: string) {
  const response = await page.request.post(`/api/v1${path}`, {
    data,
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });
  expect(response.ok(), await response.text()).toBe(true);
  return response.json();
}

export async function signUp(page: Page) {
  const email = newEmail();
  await post(page, '/auth/sign-up', { email, password: PASSWORD });
  return email;
}

export async function submitCredentials(
  page: Page,
  action: 'Sign In' | 'Sign Up',
  email: string,
  password = PASSWORD,
) {
  await page.getByRole('tab', { name: action }).click();
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByRole('button', { name: action }).click();
}

/** Sends events and payments to a site with a new API key, and waits until the reports show them. */
export async function senderFor(page: Page, id: string, name: string) {
  const { key } = await post(page, `/projects/${id}/api-keys`, {});
  const pending = async () =>
    (await (await page.request.get(`/api/v1/projects/${id}/pipeline`)).json()).pending;
  const settled = () => expect.poll(pending, { intervals: [100] }).toBe(0);
  return {
    async send(...events: ({ path?: string } & Record<string, unknown>)[]) {
      const whole = events.map(({ path = '/', ...event }) => ({
        event_name: 'pageview',
        url: `https://${name}${path}`,
        visitor_id: randomUUID(),
        user_agent: CHROME,
        ...event,
      }));
      expect((await post(page, '/events', { events: whole }, key)).rejected).toEqual([]);
      await settled();
    },
    async pay(payment: object) {
      await post(page, '/payments', { currency: 'USD', transaction_id: randomUUID(), ...payment }, key);
      await settled();
    },
  };
}

export async function addSite(
  page: Page,
  fields: { name?: string; timezone?: string; currency?: string } = {},
) {
  const { id, name } = await post(page, '/projects', { name: 'shop.example', timezone: 'UTC', ...fields });
  return { id: id as string, name: name as string, ...(await senderFor(page, id, name)) };
}

export const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

export const card = (page: Page, title: string) => page.getByRole('region', { name: title, exact: true });
export const tile = (page: Page, label: string) =>
  page
    .getByRole('group', { name: 'Key figures' })
    .getByRole('button')
    .filter({ has: page.getByText(label, { exact: true }) });
export const figure = (page: Page, label: string) => tile(page, label).locator('data');
export const snippet = (page: Page) => page.getByRole('figure', { name: 'Tracking script' }).locator('code');

/** Waits for a table to hold these rows, each written as `name | figure | figure`. */
export async function expectRows(within: Locator, rows: string[]) {
  const read = () =>
    within
      .locator('tbody tr')
      .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent).join(' | ')));
  await expect.poll(read, { intervals: [50, 100, 250] }).toEqual(rows);
}

export async function choose(page: Page, button: string | RegExp, item: string) {
  await page.getByRole('button', { name: button }).click();
  await page.getByRole('menuitemradio', { name: item, exact: true }).click();
  await expect(page.getByRole('menu')).toBeHidden();
}
