import type { Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { testWithProduct } from './own-product';
import { addSite, card, expect, PASSWORD, signUp, submitCredentials } from './support';

const test = testWithProduct(async () => ({ settings: {}, operator: { email: '' } }));

/** The link works once, so later tests sign in to the account that used it. */
async function beOperator(
  page: Page,
  { operator, printed }: { operator: { email: string }; printed: () => string },
) {
  if (operator.email) {
    const data = { email: operator.email, password: PASSWORD };
    return expect(await page.request.post('/api/v1/auth/sign-in', { data })).toBeOK();
  }
  operator.email = await signUp(page);
  const token = () => /operator\/claim\?token=(\S+)\s/.exec(printed())?.[1];
  await expect.poll(token).toBeTruthy();
  await expect(await page.request.post('/api/v1/operator/claim', { data: { token: token() } })).toBeOK();
}

const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Console' }).getByRole('link', { name }).click();
const figure = (page: Page, name: string) => page.getByRole('group', { name, exact: true }).locator('strong');
const rowOf = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });

test('an operator watches the pipeline, pauses a queue, and deals with a failed event', async ({
  page,
  around,
}) => {
  await followSystemTheme(page);
  await beOperator(page, around);
  const site = await addSite(page);
  await site.send({}, {}, { user_agent: 'Googlebot/2.1' });
  const job = {
    name: 'batch',
    data: { site: site.id, items: [{ type: 'event', event_name: '<b>late</b>' }] },
    options: {},
  };
  await expect(await page.request.post('/admin/queues/api/queues/enrich/add', { data: job })).toBeOK();

  await page.goto('/dashboard');
  await page.getByRole('link', { name: 'Console' }).click();
  await expect(figure(page, 'Failed events')).toHaveText('1');
  await expect(figure(page, 'Workers alive')).toHaveText('1');
  await expect(card(page, 'Intake')).toContainText(/[1-9]\d* events, 0 payments, 1 dropped/);
  await expect(rowOf(page, 'Bots').getByRole('cell').last()).toHaveText('1');

  await card(page, 'Queues').getByRole('link', { name: 'mail' }).click();
  await expect(page.getByText('No latest jobs in this queue.')).toBeVisible();
  await page.getByRole('main').getByRole('button').last().click();
  await page.getByRole('menuitem', { name: 'Pause' }).click();
  const paused = page.waitForResponse('**/api/queues/mail/pause');
  await page.getByRole('button', { name: 'Confirm' }).click();
  await paused;
  await page.goto('/admin');
  await expect(page.getByText('The queue "mail" is paused.')).toBeVisible();
  await look(page, 'console-overview');
  await expect(await page.request.put('/admin/queues/api/queues/mail/resume')).toBeOK();

  await page.getByRole('link', { name: 'See the causes' }).click();
  const failure = page.getByRole('list', { name: 'Failed events' }).getByRole('listitem');
  await expect(failure).toContainText('The event has no valid time');
  await failure.getByText('The event', { exact: true }).click();
  await expect(failure.locator('pre')).toContainText('<b>late</b>');
  await look(page, 'console-failed');
  await page.getByRole('button', { name: 'Retry all' }).click();
  await expect(page.getByText('Queued 1 event again')).toBeVisible();
  await failure.getByRole('button', { name: 'Discard' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('No failed events')).toBeVisible();
});

test('an operator suspends a site and then its owner, who is told why each time', async ({
  page,
  browser,
  around,
}) => {
  const owner = await (await browser.newContext({ baseURL: around.url, reducedMotion: 'reduce' })).newPage();
  await Promise.all([page, owner].map(followSystemTheme));
  const email = await signUp(owner);
  await (await addSite(owner, { name: 'noisy.example' })).send({});
  await beOperator(page, around);
  await addSite(page, { name: 'quiet.example' });

  async function act(verb: string, name: string, reason?: string) {
    await page.getByRole('button', { name: `${verb} ${name}` }).click();
    if (reason) await page.getByLabel('Reason (optional)').fill(reason);
    await page.getByRole('dialog').getByRole('button', { name: verb }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }

  await page.goto('/admin?tab=sites');
  await expect(rowOf(page, 'noisy.example')).toContainText(/\d [KM]B/);
  await act('Suspend', 'noisy.example', 'Floods the queue');
  await expect(rowOf(page, 'noisy.example')).toContainText('Floods the queue');
  await look(page, 'console-sites');
  await page.getByLabel('Suspended only').check();
  await expect(page.locator('tbody tr')).toHaveCount(1);
  await owner.goto('/dashboard');
  await expect(owner.getByRole('alert')).toContainText(
    'This website is suspended. Reason: Floods the queue.',
  );
  await look(owner, 'suspended-site');
  await act('Restore', 'noisy.example');
  await expect(page.getByText('No website to show')).toBeVisible();
  await owner.reload();
  await expect(owner.getByRole('img', { name: /^Chart of/ })).toBeVisible();

  await openTab(page, 'Accounts');
  await expect(rowOf(page, around.operator.email).getByRole('cell').last()).toHaveText('You');
  await page.getByLabel('Search by email or name').fill(email.toUpperCase());
  await expect(page.locator('tbody tr')).toHaveCount(1);
  await act('Suspend', email, 'Unpaid bill');
  await look(page, 'console-accounts');
  await owner.reload();
  await submitCredentials(owner, 'Sign In', email);
  await expect(owner.getByText('This account is suspended. Reason: Unpaid bill.')).toBeVisible();
  await act('Restore', email);
  await submitCredentials(owner, 'Sign In', email);
  await expect(owner.getByRole('img', { name: /^Chart of/ })).toBeVisible();
  await owner.context().close();
});

test('a list says when it cannot load, and a long one has pages', async ({ page, around }) => {
  await beOperator(page, around);
  for (let index = 0; index < 26; index++)
    await expect(
      await page.request.post('/api/v1/projects', { data: { name: `paged-${index}.example` } }),
    ).toBeOK();
  await page.route('**/admin/sites?*', (route) => route.abort());
  await page.goto('/admin?tab=sites');
  await expect(page.getByText('Failed to load the websites')).toBeVisible();
  await page.unrouteAll();
  const searched = page.waitForResponse(/search=paged-/);
  await page.getByLabel('Search by domain, owner or id').fill('paged-');
  await searched;
  await expect(page.getByText('1–25 of 26')).toBeVisible();
  await page.getByRole('listitem', { name: '2', exact: true }).click();
  await expect(page.locator('tbody tr')).toHaveText([/^paged-0\.example/]);
});

test('a report past its limit shows the reason', async ({ page }) => {
  await signUp(page);
  await (await addSite(page)).send({});
  const detail = 'This report took more than 45 seconds. Choose a shorter period.';
  await page.route('**/stats/paths?*', (route) => route.fulfill({ status: 503, json: { detail } }));
  await page.goto('/paths');
  await expect(page.getByRole('alert')).toContainText(detail);
});
