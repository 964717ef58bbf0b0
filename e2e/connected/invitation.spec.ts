import { followSystemTheme, look } from '../app/look';
import { addSite, expect, figure, minutesAgo, newEmail, signUp, submitCredentials } from '../app/support';
import { test } from './product';

test('an owner invites a viewer by mail, who joins, sees figures, changes nothing, and is locked out once removed', async ({
  page: viewer,
  browser,
  baseURL,
  around: { smtp },
}) => {
  const owner = await browser.newPage({ baseURL, reducedMotion: 'reduce' });
  await signUp(owner);
  const site = await addSite(owner);
  await site.send({ timestamp: minutesAgo(5) }, { timestamp: minutesAgo(6) });
  const root = `/api/v1/projects/${site.id}`;
  const email = newEmail();

  await owner.goto(`/websites/${site.id}/settings?tab=team`);
  await owner.getByRole('button', { name: 'Invite member' }).click();
  await owner.getByLabel('Email address').fill(email);
  await owner.getByLabel('Message').fill('Here are the figures that we spoke of.');
  await owner.getByRole('button', { name: 'Send invitation' }).click();
  await expect(owner.getByRole('dialog', { name: 'Invitation sent' })).toBeVisible();
  await owner.getByRole('button', { name: 'Done' }).click();
  await expect(owner.getByRole('list', { name: 'Pending invitations' })).toContainText(email);

  const link = (await smtp.waitFor(email, /invited you to shop\.example/)).links[0]!;
  await followSystemTheme(viewer);
  await viewer.goto(link);
  await expect(viewer.getByText('Here are the figures that we spoke of.')).toBeVisible();
  await look(viewer, 'invitation');
  await viewer.getByRole('button', { name: 'Sign in or sign up to accept' }).click();
  await submitCredentials(viewer, 'Sign Up', email);
  await viewer.getByRole('button', { name: 'Accept invitation' }).click();
  await expect(viewer.getByRole('button', { name: 'Website: shop.example' })).toBeVisible();

  await viewer.goto(`/websites/${site.id}/settings?tab=team`);
  await expect(viewer.getByRole('navigation', { name: 'Settings' }).getByRole('link')).toHaveText([
    'General',
  ]);
  await expect(viewer.getByRole('main').getByRole('switch', { disabled: false })).toHaveCount(0);
  expect((await viewer.request.patch(root, { data: { allow_localhost: true } })).status()).toBe(403);

  await viewer.goto(`/dashboard?project=${site.id}&range=7d`);
  await expect(figure(viewer, 'Visitors')).toHaveText('2');
  await expect(viewer.getByRole('table', { name: 'Chart data' })).toBeAttached();
  await expect(viewer.getByRole('button', { name: /^(Export|Segments|Notes)/ })).toHaveCount(0);
  await expect(viewer.getByRole('link', { name: 'Set up goals' })).toHaveCount(0);

  await owner.reload();
  await owner.getByRole('button', { name: `Remove ${email}` }).click();
  await owner.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(owner.getByRole('list', { name: 'Team members' }).getByRole('listitem')).toHaveCount(1);

  await expect(
    viewer.getByRole('heading', { name: 'You no longer have access to shop.example' }),
  ).toBeVisible();
  await expect(viewer.getByRole('group', { name: 'Key figures' })).toBeHidden();
  expect((await viewer.request.get(`${root}/stats/live`)).status()).toBe(404);
  await viewer.goto(link);
  await expect(viewer.getByRole('heading', { name: 'This invitation is no longer valid' })).toBeVisible();
  await owner.close();
});
