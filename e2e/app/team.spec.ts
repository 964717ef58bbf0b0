import { followSystemTheme, look } from './look';
import { addSite, expect, signUp, test } from './support';

test('one person is invited to several sites by a copied link, managed across them, and leaves one', async ({
  page,
  browser,
  baseURL,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const first = await addSite(page, { name: 'bakery.example' });
  await addSite(page, { name: 'florist.example' });
  await addSite(page, { name: 'garage.example' });
  const colleague = await browser.newPage({ baseURL, reducedMotion: 'reduce' });
  const email = await signUp(colleague);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const shownLink = () => page.getByRole('figure', { name: 'Invitation link' }).locator('code').innerText();

  async function fillInvitation(to: string) {
    await button('Invite member').click();
    await page.getByLabel('Email address').fill(to);
    await page.getByLabel('All 3 websites').check();
  }
  await page.goto('/team');
  await fillInvitation(email);
  await page.getByRole('tab', { name: 'Custom permissions' }).click();
  await page.getByLabel('View analytics').uncheck();
  await page.getByLabel('Export data').check();
  await expect(page.getByLabel('View analytics')).toBeChecked();
  await look(page, 'invite-custom');
  await button('Send invitation').click();
  const oldLink = await shownLink();
  await button('Done').click();

  await fillInvitation(email.toUpperCase());
  await button('Send invitation').click();
  await expect(page.getByRole('dialog')).toContainText('An invitation has already been sent to this email');
  await page.getByLabel('Email address').fill('second@example.com');
  await button('Send invitation').click();
  await button('Done').click();

  await button(`Resend to ${email}`).click();
  const link = await shownLink();
  expect(link).not.toBe(oldLink);
  await colleague.goto(link);
  await colleague.getByRole('button', { name: 'Accept invitation' }).click();
  await expect(colleague).toHaveURL('/websites');

  await page.reload();
  const person = page.getByRole('list', { name: 'People' }).getByRole('listitem').filter({ hasText: email });
  await expect(person).toContainText('Viewer (custom)');
  await look(page, 'team');
  await button('Cancel invitation to second@example.com').click();
  await button('Cancel invitation').click();
  await expect(page.getByText('No pending invitations.')).toBeVisible();

  await colleague.goto('/team');
  await colleague.getByRole('button', { name: 'Leave garage.example' }).click();
  await colleague.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
  await expect(colleague.getByRole('list', { name: 'Shared with you' }).getByRole('listitem')).toHaveCount(2);
  await colleague.close();

  await page.goto(`/websites/${first.id}/settings?tab=team`);
  await button(`Change role: ${email}`).click();
  await page.getByRole('tab', { name: 'Role' }).click();
  await page.getByRole('radio', { name: /^Editor/ }).check();
  await button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('list', { name: 'Team members' })).toContainText('Editor');

  await page.goto('/team');
  await button(`Manage ${email}`).click();
  await button('Remove from 2 websites').click();
  await button('Remove').click();
  await expect(page.getByText('1 person on 3 websites.')).toBeVisible();

  for (let count = 0; count < 25; count++)
    await page.request.post(`/api/v1/projects/${first.id}/notes`, {
      data: { date: '2026-06-10', text: 'A note' },
    });
  await page.goto(`/websites/${first.id}/settings?tab=audit`);
  const changes = page.getByRole('list', { name: 'Changes' }).getByRole('listitem');
  await expect(changes).toHaveCount(25);
  await button('Older').click();
  await expect(changes.first()).toContainText(`Removed ${email}`);
  await expect(button('Older')).toBeDisabled();
  await look(page, 'audit');
});
