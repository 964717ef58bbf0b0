import { followSystemTheme, look } from '../app/look';
import { addSite, expect, signUp } from '../app/support';
import { test } from './product';

test('a webhook is connected, tested, given a new secret and removed', async ({
  page,
  around: { receiver },
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await page.goto(`/websites/${site.id}/settings?tab=integrations`);
  await expect(page.getByText('Nothing is connected yet.')).toBeVisible();
  const dialog = (name: string | RegExp) => page.getByRole('dialog', { name });

  await page.getByRole('button', { name: 'Connect Webhook' }).click();
  await page.getByLabel('Name', { exact: true }).fill('<b>Orders</b>');
  await page.getByLabel('Endpoint URL').fill(receiver.url.replace('http', 'ftp'));
  await page.getByLabel('Payments').check();
  await dialog('Connect Webhook').getByRole('button', { name: 'Connect' }).click();
  await expect(dialog('Connect Webhook').getByRole('alert')).toContainText('http or https');
  await look(page, 'integration-form');
  await page.getByLabel('Endpoint URL').fill(receiver.url);
  await page.keyboard.press('Enter');
  const secret = page.getByRole('figure', { name: 'Signing secret' }).locator('code');
  await expect(secret).toContainText('whsec_');
  const first = await secret.textContent();
  await page.getByRole('button', { name: 'Done' }).click();

  await site.pay({ amount: 49 });
  await page.getByRole('button', { name: 'Test and log' }).click();
  const log = page.getByRole('list', { name: 'Deliveries' }).getByRole('listitem');
  await expect(log).toContainText([/Payment received: 49.00 USD.*Delivered/]);
  receiver.replies.push({ status: 503, headers: { 'retry-after': '3000' } });
  await page.getByRole('button', { name: 'Send a test' }).click();
  await expect(log.first()).toContainText(/Test message.*Retrying.*HTTP 503.*in [45]\d minutes/);
  await look(page, 'integration-log');
  await log.first().getByRole('button', { name: 'Resend' }).click();
  await expect(log.first()).toContainText('Delivered');
  await dialog(/Deliveries to/)
    .getByRole('button', { name: 'Close' })
    .click();
  await look(page, 'integrations');

  const more = page.getByRole('button', { name: 'More for <b>Orders</b>' });
  await more.click();
  await page.getByRole('menuitem', { name: 'New signing secret' }).click();
  await page.getByRole('button', { name: 'Make a new secret' }).click();
  await expect(secret).not.toHaveText(first!);
  await page.getByRole('button', { name: 'Done' }).click();
  await more.click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByText('Nothing is connected yet.')).toBeVisible();
});
