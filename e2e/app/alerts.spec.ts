import { followSystemTheme, look } from './look';
import { addSite, card, expect, minutesAgo, signUp, test } from './support';

test('a rule is built against its preview, fires, rings the bell, and is muted and deleted', async ({
  page,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  const crowd = (count: number, minutes: number, more = {}) => {
    const timestamp = minutesAgo(minutes);
    return Array.from({ length: count }, () => ({ timestamp, ...more }));
  };
  await site.send(
    ...[1, 2, 3, 4, 5, 6].flatMap((days) => crowd(2, days * 1440)),
    ...crowd(9, 4.5 * 1440),
    ...crowd(7, 2.5 * 1440, { path: '/sale' }),
    ...crowd(8, 25, { path: '/sale' }),
  );
  await page.goto('/alerts');
  await expect(page.getByText('No mail server is set up')).toBeVisible();
  await expect(page.getByRole('switch', { name: 'Weekly report' })).toBeDisabled();
  await look(page, 'alerts-empty');

  await page.getByRole('button', { name: /^Threshold/ }).click();
  const editor = page.getByRole('dialog', { name: 'New alert' });
  const summary = editor.getByRole('region', { name: 'Preview' }).getByRole('status');
  await expect(summary).toHaveText('Would not have fired in the last 30 days');
  await editor.getByLabel('Value', { exact: true }).fill('');
  await expect(summary).toHaveText('Enter a value.');
  await expect(editor.getByRole('button', { name: 'Add alert' })).toBeDisabled();
  await editor.getByLabel('Value', { exact: true }).fill('5');
  await expect(summary).toHaveText('Would have fired 3 times in the last 30 days');

  await editor.getByRole('button', { name: 'Add filter' }).click();
  const filter = page.getByRole('dialog', { name: 'Add filter' });
  await filter.getByLabel('Values').fill('/sale');
  await filter.getByLabel('Values').press('Enter');
  await filter.getByRole('button', { name: 'Apply' }).click();
  await expect(summary).toHaveText('Would have fired 2 times in the last 30 days');
  await expect(filter).toBeHidden();
  await look(page, 'alerts-editor');
  await editor.getByRole('button', { name: 'Add alert' }).click();
  await expect(editor).toBeHidden();

  const root = `/api/v1/projects/${site.id}/alerts`;
  await page.request.post(root, { data: { name: 'Sales', condition: { kind: 'payment' } } });
  await site.pay({ amount: 49 });
  await expect
    .poll(async () => (await (await page.request.get('/api/v1/alerts/inbox')).json()).unread)
    .toBe(2);
  await page.reload();
  const rule = page.getByRole('list', { name: 'Alert rules' }).getByRole('listitem').first();
  await expect(rule).toContainText(/Visitors above 5 in the last hour.*Firing since.*Page is \/sale/);
  await expect(card(page, 'History')).toContainText('Visitors came to 8 in the last hour.');

  await rule.getByRole('button', { name: /^Edit/ }).click();
  await expect(page.getByText('This alert is firing.')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();

  await rule.getByRole('button', { name: /^More for/ }).click();
  await page.getByRole('menuitem', { name: 'Mute for 1 hour' }).click();
  await expect(rule).toContainText('Muted until');
  await page.getByRole('button', { name: 'Notifications, 2 unread' }).click();
  const inbox = page.getByRole('dialog', { name: 'Notifications' });
  await expect(inbox.getByRole('listitem')).toHaveCount(2);
  await look(page, 'alerts-full');
  await inbox.getByRole('link', { name: /New payment: \$49.00/ }).click();
  await expect(inbox).toBeHidden();
  await page.getByRole('button', { name: 'Notifications, 1 unread' }).click();
  await inbox.getByRole('button', { name: 'Mark all as read' }).click();
  await page.getByRole('button', { name: 'Notifications', exact: true }).click();

  await page.getByRole('button', { name: 'Test Sales' }).click();
  await expect(card(page, 'History')).toContainText('This is a test.');
  await page.getByRole('button', { name: 'Edit Sales' }).click();
  await page.getByLabel('Smallest amount').fill('$1,000');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(card(page, 'Rules')).toContainText('A payment of $1,000.00 or more arrives');

  await rule.getByRole('button', { name: /^More for/ }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page
    .getByRole('dialog', { name: 'Delete this alert?' })
    .getByRole('button', { name: 'Delete' })
    .click();
  await expect(rule).toContainText('Sales');
  await expect(card(page, 'History')).toContainText('It was deleted while it was firing.');
});
