import type { Page } from '@playwright/test';
import { followSystemTheme, look } from './look';
import { addSite, card, expect, expectRows, minutesAgo, signUp, test } from './support';

const preview = (page: Page) => page.getByRole('dialog').getByRole('region', { name: 'Preview' });

async function press(page: Page, name: string) {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function expectValues(page: Page, id: string, dimension: string, values: string[]) {
  const range = { from: minutesAgo(1500).slice(0, 10), to: minutesAgo(-1500).slice(0, 10) };
  const read = async () => {
    const answer = await page.request.get(`/api/v1/projects/${id}/stats/breakdown`, {
      params: { dimension, ...range },
    });
    return (await answer.json()).rows.map(({ value }: { value: string }) => value).sort();
  };
  await expect.poll(read).toEqual(values);
}

test('an owner previews and applies rules, removes one, and deletes spam', async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send(
    { path: '/orders/1', referrer: 'https://partner.example/' },
    { path: '/orders/2' },
    { path: '/search?q=<b>shoes</b>' },
    { path: '/win', referrer: 'https://spam.example/' },
  );
  await page.goto(`/websites/${site.id}/settings?tab=mend`);

  await page.getByRole('button', { name: 'Add page group' }).click();
  await page.getByLabel('Pattern').fill('/orders/*/items');
  await expect(preview(page)).toContainText('The pattern may have * only as its last segment');
  await page.getByLabel('Pattern').fill('/orders/:id');
  await expectRows(preview(page), ['/orders/1 | /orders/:id | 1', '/orders/2 | /orders/:id | 1']);
  await press(page, 'Apply to history');

  await page.getByRole('button', { name: 'Keep a parameter' }).click();
  await page.getByLabel('Parameter name').fill('q');
  await expectRows(preview(page), ['/search | /search?q=<b>shoes</b> | 1']);
  await press(page, 'Apply to history');

  await page.getByRole('button', { name: 'Add channel rule' }).click();
  await page.getByLabel('Values 1').fill('partner.example\nfriend.example');
  await page.getByRole('textbox', { name: 'Channel group' }).fill('Partners');
  await expect(preview(page)).toContainText('1 of 4 visits would change.');
  await look(page, 'mend-channel');
  await press(page, 'Apply to history');
  await expectValues(page, site.id, 'channel_group', ['Direct', 'Partners', 'Referral']);
  await expectValues(page, site.id, 'page', ['/orders/:id', '/search?q=<b>shoes</b>', '/win']);

  await page.getByRole('button', { name: 'Remove q' }).click();
  await expectRows(preview(page), ['/search?q=<b>shoes</b> | /search | 1']);
  await press(page, 'Remove');
  await expect(page.getByText('Applying the rules to the past')).toBeHidden();

  await page.getByRole('button', { name: 'Delete spam' }).click();
  const lookFirst = page.getByRole('button', { name: 'Preview' });
  await page.getByLabel('Values 1').fill('partner.example');
  await lookFirst.click();
  await expect(preview(page)).toBeVisible();
  // Another filter needs another preview.
  await page.getByLabel('Values 1').fill('spam.example');
  await expect(page.getByRole('button', { name: 'Delete 1 event' })).toBeHidden();
  await lookFirst.click();
  await expectRows(preview(page), ['pageview | /win | spam.example | 1']);
  await page.getByLabel('Drop matching events from now on').check();
  await look(page, 'mend-spam');
  await press(page, 'Delete 1 event');

  await expect(card(page, 'Spam').getByRole('listitem')).toContainText('Referrer is spam.example');
  await expectValues(page, site.id, 'page', ['/orders/:id', '/search']);
  await look(page, 'mend');
});
