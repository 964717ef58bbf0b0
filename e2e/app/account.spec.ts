import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { TOTP } from 'otpauth';
import { followSystemTheme, look } from './look';
import {
  addSite,
  card,
  CHROME,
  expect,
  newEmail,
  PASSWORD,
  signUp,
  submitCredentials,
  test,
} from './support';

test('name, avatar, email, sessions and password', async ({ page, request }) => {
  await followSystemTheme(page);
  const email = await signUp(page);
  await addSite(page);
  const elsewhere = async () => (await (await request.get('/api/v1/auth/session')).json()).user?.email;
  await request.post('/api/v1/auth/sign-in', {
    data: { email, password: PASSWORD },
    headers: { 'user-agent': CHROME },
  });
  await page.goto('/settings/profile');

  await page.getByLabel('Name', { exact: true }).fill('Ada <b>L.');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Name updated')).toBeVisible();
  const picker = page.locator('input[type=file]');
  await picker.setInputFiles({
    name: 'notes.png',
    mimeType: 'image/png',
    buffer: Buffer.from('not a picture'),
  });
  await expect(page.getByRole('alert')).toContainText('That file is not a PNG');
  await picker.setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await expect(page.getByRole('button', { name: 'Account', exact: true }).locator('img')).toHaveJSProperty(
    'naturalWidth',
    224,
  );
  await page.reload();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Ada <b>L.');
  await expect(card(page, 'Delete account')).toContainText('shop.example');
  await expect(page.getByRole('button', { name: 'Delete account' })).toBeDisabled();
  await look(page, 'profile');

  expect(await elsewhere()).toBe(email);
  await page.getByRole('button', { name: 'Revoke Chrome on Windows' }).click();
  await expect(page.getByRole('list', { name: 'Sessions' }).getByRole('listitem')).toHaveCount(1);
  expect(await elsewhere()).toBeUndefined();

  const dialog = page.getByRole('dialog');
  const moved = newEmail();
  await page.getByRole('button', { name: 'Change email' }).click();
  await dialog.getByLabel('New email').fill(moved);
  await dialog.getByLabel('Current password').fill('not the password');
  await dialog.getByRole('button', { name: 'Change email' }).click();
  await expect(dialog.getByRole('alert')).toHaveText('The password is wrong.');
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await dialog.getByRole('button', { name: 'Change email' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('list', { name: 'Ways to sign in' })).toContainText(moved);

  await page.getByRole('button', { name: 'Change password' }).click();
  await dialog.getByLabel('New password', { exact: true }).fill('a better password');
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Password changed')).toBeVisible();
  expect((await page.request.get('/api/v1/account')).ok()).toBe(true);
  await expect(
    await request.post('/api/v1/auth/sign-in', { data: { email: moved, password: 'a better password' } }),
  ).toBeOK();
});

test('two-factor codes are set up and asked for, and the account is deleted', async ({ page }) => {
  await followSystemTheme(page);
  const email = await signUp(page);
  await page.goto('/settings/profile');
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Set up' }).click();
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible();
  const secret = await dialog.getByRole('figure', { name: 'Setup key' }).locator('code').innerText();
  await look(page, 'two-factor');
  await dialog.getByLabel('Two-factor code').fill(new TOTP({ secret }).generate());
  await dialog.getByRole('button', { name: 'Turn on' }).click();
  const codes = await dialog.getByRole('figure', { name: 'Recovery codes' }).locator('code').innerText();
  await dialog.getByRole('button', { name: 'I have saved them' }).click();
  await expect(page.getByText('10 recovery codes left')).toBeVisible();

  await page.context().clearCookies();
  await page.reload();
  await submitCredentials(page, 'Sign In', email);
  await page.getByLabel('Two-factor code').fill('12345');
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByRole('alert')).toContainText('The code is wrong.');
  await page.getByLabel('Two-factor code').fill(codes.split('\n')[3]!);
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByText('9 recovery codes left')).toBeVisible();

  await page.getByRole('button', { name: 'Delete account' }).click();
  await expect(dialog.getByRole('button', { name: 'Delete account' })).toBeDisabled();
  await dialog.getByLabel('to confirm').fill(email);
  await dialog.getByLabel('Current password').fill(PASSWORD);
  await dialog.getByRole('button', { name: 'Delete account' }).click();
  await expect(page).toHaveURL('/auth');
  await submitCredentials(page, 'Sign In', email);
  await expect(page.getByRole('alert')).toContainText('The email or password is wrong.');

  // This product has neither mail nor providers.
  await expect(page.getByRole('button', { name: /Continue with/ })).toHaveCount(0);
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await expect(page.getByRole('figure', { name: 'Command' })).toContainText('footfall reset-password');
});

test("a key is made, runs the tab's own examples, and is revoked", async ({ page }) => {
  test.skip(spawnSync('curl', ['--version']).status !== 0, 'The examples need curl.');
  await followSystemTheme(page);
  await signUp(page);
  const { id } = await (
    await page.request.post('/api/v1/projects', { data: { name: 'shop.example' } })
  ).json();
  await page.goto(`/websites/${id}/settings?tab=developer`);
  await expect(page.getByText('No API keys yet')).toBeVisible();
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'New key' }).click();
  await dialog.getByLabel('Name').fill('Checkout server');
  await dialog.getByRole('checkbox', { name: 'Write' }).check();
  await dialog.getByRole('button', { name: 'Create key' }).click();
  const key = await dialog.getByRole('figure', { name: 'API key' }).locator('code').innerText();
  await dialog.getByRole('button', { name: 'Done' }).click();
  const keys = page.getByRole('list', { name: 'API keys' });
  await expect(keys).toContainText(`${key.slice(0, 9)}… · Never used`);

  async function runExample(name: string) {
    await page.getByRole('tab', { name, exact: true }).click();
    const command = await page.getByRole('tabpanel', { name, exact: true }).locator('pre').innerText();
    const env = { PATH: process.env.PATH, FOOTFALL_KEY: key };
    return (await promisify(execFile)('sh', ['-c', `${command} -s -w '\n%{http_code}'`], { env })).stdout;
  }
  expect(await runExample('Overview')).toMatch(/"metrics".*\n200$/);
  expect(await runExample('Report')).toMatch(/"rows".*\n200$/);
  expect(await runExample('Event')).toMatch(/"accepted":1.*\n202$/);
  expect(await runExample('Payment')).toMatch(/\n20\d$/);
  await page.reload();
  await expect(keys).toContainText('Last used');
  await look(page, 'api-keys');

  await page.getByRole('button', { name: 'Revoke Checkout server' }).click();
  await dialog.getByRole('button', { name: 'Revoke key' }).click();
  await expect(page.getByText('No API keys yet')).toBeVisible();
  expect(await runExample('Overview')).toMatch(/\n401$/);
});
