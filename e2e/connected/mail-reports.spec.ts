import { followSystemTheme, look } from '../app/look';
import { addSite, card, expect, signUp } from '../app/support';
import { test } from './product';

test('a member subscribes to a report, gets one now, and unsubscribes from its link', async ({
  page,
  around,
}) => {
  await followSystemTheme(page);
  const email = await signUp(page);
  await addSite(page);
  await page.goto('/alerts');
  await page.getByRole('switch', { name: 'Weekly report' }).click();
  await expect(card(page, 'Mail reports')).toContainText(/Next on Mon, .* 08:00/);
  await page.getByRole('button', { name: "Send last week's now" }).click();
  const { links } = await around.smtp.waitFor(email, /Weekly report/);

  await page.context().clearCookies();
  await page.goto(links.at(-1)!);
  await expect(page.getByText('You get the weekly report for shop.example.')).toBeVisible();
  await look(page, 'unsubscribe');
  await page.getByRole('button', { name: 'Unsubscribe' }).click();
  await expect(page.getByRole('heading', { name: 'You are unsubscribed' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'You are unsubscribed' })).toBeVisible();
  await page.goto(links.at(-1)!.slice(0, -3));
  await expect(page.getByRole('heading', { name: 'This link is not valid' })).toBeVisible();
});
