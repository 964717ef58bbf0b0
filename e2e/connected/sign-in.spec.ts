import { followSystemTheme, look } from '../app/look';
import { addSite, expect, newEmail, signUp, submitCredentials } from '../app/support';
import { test as connected } from './product';

const test = connected.extend({
  // The provider is the one other host that may be asked.
  watchdog: async ({ page, around }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) =>
        [around.url, around.oidc.url].includes(new URL(request.url()).origin) || faults.push(request.url()),
    );
    await use();
    expect(faults).toEqual([]);
  },
});

test('OpenID Connect leads back to the address that was asked for, also after a refusal', async ({
  page,
}) => {
  await followSystemTheme(page);
  const email = newEmail();
  await page.goto('/settings/profile?kept=1#too');
  await page.getByRole('button', { name: 'Continue with Work ID' }).click();
  await page.getByRole('button', { name: 'Deny' }).click();
  await expect(page.getByRole('alert')).toContainText('The sign-in was cancelled at the provider.');
  await expect(page.getByRole('button', { name: /Continue with/ })).toHaveCount(1);
  await look(page, 'sign-in');

  await page.getByRole('button', { name: 'Continue with Work ID' }).click();
  await page.getByLabel('Work email').fill(email);
  await page.getByRole('button', { name: 'Allow' }).click();
  await expect(page).toHaveURL('/settings/profile?kept=1#too');
  const ways = page.getByRole('list', { name: 'Ways to sign in' });
  await expect(ways).toContainText(`Work IDConnected${email}`);
  await expect(ways.getByRole('button', { name: 'Set password' })).toBeVisible();
});

test('an invited person signs up at the provider, and is back at the invitation', async ({
  page,
  around,
}) => {
  const email = newEmail();
  await signUp(page);
  const site = await addSite(page);
  await expect(
    await page.request.post(`/api/v1/projects/${site.id}/invitations`, { data: { email, role: 'viewer' } }),
  ).toBeOK();
  await page.context().clearCookies();
  const link = (await around.smtp.waitFor(email)).links.find((url) => url.includes('/invitation#'))!;

  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in or sign up to accept' }).click();
  await expect(page.getByLabel('Email')).toHaveValue(email);
  const [begun] = await Promise.all([
    page.waitForRequest('**/auth/outside/oidc'),
    page.getByRole('button', { name: 'Continue with Work ID' }).click(),
  ]);
  expect(begun.postDataJSON()).toEqual({ invitation_token: link.split('#')[1] });
  await page.getByLabel('Work email').fill(email);
  await page.getByRole('button', { name: 'Allow' }).click();
  await expect(page).toHaveURL(link);
  await expect(page.getByRole('button', { name: 'Accept invitation' })).toBeVisible();
});

test('a confirmation link opened elsewhere asks for a sign-in, and then confirms', async ({
  page,
  around,
}) => {
  const email = newEmail();
  await Promise.all([page.waitForResponse('**/auth/options'), page.goto('/auth')]);
  await submitCredentials(page, 'Sign Up', email);
  await expect(page.getByText('Check your email to confirm your account.')).toBeVisible();
  await page.goto('/settings/profile');
  await expect(page.getByText('Confirm your email address first.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Set up' })).toBeDisabled();
  await page.goto('about:blank');
  await page.context().clearCookies();

  await page.goto((await around.smtp.waitFor(email, /^Confirm/)).links[0]!);
  await submitCredentials(page, 'Sign In', email);
  await expect(page.getByRole('heading', { name: 'Email confirmed' })).toBeVisible();
  await page.goto('/settings/profile');
  await expect(page.getByText('Confirmed', { exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Set up' })).toBeEnabled();
});

test('a forgotten password is reset by mail, once', async ({ page, around }) => {
  const email = await signUp(page);
  await page.context().clearCookies();
  await page.goto('/auth');
  await page.getByLabel('Email').fill(email);
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await page.getByRole('button', { name: 'Send reset link' }).click();
  await expect(page.getByText('Check your email')).toBeVisible();

  const link = (await around.smtp.waitFor(email, /^Reset/)).links[0]!;
  await page.goto(link);
  await page.getByLabel('New password').fill('a better password');
  await page.getByRole('button', { name: 'Change password' }).click();
  await expect(page).toHaveURL('/dashboard');
  await page.goto(link);
  await expect(page.getByRole('alert')).toContainText('This link has been used or has expired.');
});
