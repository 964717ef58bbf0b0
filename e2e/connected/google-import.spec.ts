import { PROPERTY } from '../../test/support/google-analytics';
import { followSystemTheme, look } from '../app/look';
import { addSite, expect, figure, signUp } from '../app/support';
import { test } from './product';

test('a property is read with the key of a service account', async ({ page, around }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await page.goto(`/websites/${site.id}/settings?tab=integrations`);
  await page.getByRole('button', { name: 'Import from Google Analytics 4' }).click();
  await page.getByLabel('Property ID').fill(PROPERTY);
  await page.getByLabel('Key file').setInputFiles({
    name: 'key.json',
    mimeType: 'application/json',
    buffer: Buffer.from(around.google.key),
  });
  await page.getByLabel('Last day').fill('2026-03-02');
  await look(page, 'google-import');
  await page.getByRole('button', { name: 'Preview' }).click();
  const dialog = page.getByRole('dialog', { name: `Property ${PROPERTY}` });
  await expect(dialog).toContainText('2 daysVisitors3Page views10');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
  await page.goto(`/dashboard?project=${site.id}&range=2026-03-01_2026-03-31`);
  await expect(figure(page, 'Page views')).toHaveAttribute('value', '10');
});
