import { addSite, expect, figure, newEmail, signUp, submitCredentials, test } from './support';

test('signing in leads back to the address that was asked for', async ({ page }) => {
  const email = await signUp(page);
  const site = await addSite(page);
  await addSite(page, { name: 'newer.example' });
  await page.context().clearCookies();

  await page.goto(`/dashboard?project=${site.id}&range=7d`);
  await expect(page).toHaveURL('/auth');
  await submitCredentials(page, 'Sign Up', email);
  await expect(page.getByRole('alert')).toContainText('Sign up failed');
  await submitCredentials(page, 'Sign In', email, 'not the password');
  await expect(page.getByRole('alert')).toContainText('Sign in failed');
  await submitCredentials(page, 'Sign In', email.toUpperCase());
  await expect(page).toHaveURL(`/dashboard?project=${site.id}&range=7d`);
  await expect(figure(page, 'Visitors')).toHaveText('0');

  await page.goto('/auth');
  await expect(page.getByRole('button', { name: 'Website: shop.example' })).toBeVisible();
  await page.goto('/no/such/page');
  await expect(page).toHaveURL('/404');
  await expect(page.getByRole('heading', { name: 'Page not found' })).toBeVisible();
});

test('a new password needs eight characters', async ({ page }) => {
  await page.goto('/auth');
  await submitCredentials(page, 'Sign Up', newEmail(), '1234567');
  await expect(page.locator('#password:invalid')).toBeFocused();
  await submitCredentials(page, 'Sign Up', newEmail(), '12345678');
  await expect(page.getByRole('heading', { name: 'Getting Started' })).toBeVisible();
});

test("the next user sees nothing of the last one's", async ({ page }) => {
  await signUp(page);
  await addSite(page, { name: 'private.example' });
  await page.goto('/dashboard');
  await expect(figure(page, 'Visitors')).toHaveText('0');
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/auth');

  // While the list is held back, anything on the screen could only come from a cache.
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/api/v1/projects', (route) => held.then(() => route.continue()));
  await Promise.all([
    page.waitForRequest('**/api/v1/projects'),
    submitCredentials(page, 'Sign Up', newEmail()),
  ]);
  expect(await page.locator('body').textContent()).not.toContain('private.example');
  release();
  await expect(page.getByRole('heading', { name: 'Getting Started' })).toBeVisible();
  await expect(page).toHaveURL('/dashboard');
});

test('a session that ends sends the user to sign in, and then back', async ({ page }) => {
  const email = await signUp(page);
  const site = await addSite(page);
  await page.goto('/dashboard?range=today');
  await expect(figure(page, 'Visitors')).toHaveText('0');
  await page.request.post('/api/v1/auth/sign-out');
  await expect(page).toHaveURL('/auth');
  await submitCredentials(page, 'Sign In', email);
  await expect(page).toHaveURL(`/dashboard?range=today&project=${site.id}`);
});

test('a wrong operator link is refused with the reason; an accepted one offers the console', async ({
  page,
}) => {
  const email = await signUp(page);
  await page.goto('/operator/claim?token=mistyped');
  const claim = page.getByRole('button', { name: 'Make me an operator' });
  const [refusal] = await Promise.all([page.waitForResponse('**/operator/claim'), claim.click()]);
  expect(refusal.request().postDataJSON()).toEqual({ token: 'mistyped' });
  await expect(page.getByRole('alert')).toHaveText((await refusal.json()).detail);
  await expect(page.getByRole('link', { name: 'Queues' })).toBeHidden();

  // The true link is printed once, on the server's terminal, so its answer is stood in for.
  const { user } = await (await page.request.get('/api/v1/auth/session')).json();
  await page.route('**/api/v1/operator/claim', (route) =>
    route.fulfill({ json: { user: { ...user, email, is_operator: true } } }),
  );
  await claim.click();
  await expect(page.getByRole('link', { name: 'Open the queue console' })).toHaveAttribute(
    'href',
    '/admin/queues',
  );
  await expect(page.getByRole('link', { name: 'Queues' })).toHaveAttribute('href', '/admin/queues');
});
