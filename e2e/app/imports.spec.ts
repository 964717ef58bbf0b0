import type { Page } from '@playwright/test';
import { lines, PLAUSIBLE, UMAMI, zip } from '../../test/support/history-files';
import { followSystemTheme, look } from './look';
import { addSite, card, expect, figure, signUp, test } from './support';

const MARCH = 'range=2026-03-01_2026-03-31';

async function preview(page: Page, site: string, source: string, name: string, buffer: Buffer) {
  await page.goto(`/websites/${site}/settings?tab=integrations`);
  await page.getByRole('button', { name: `Import from ${source}` }).click();
  await page
    .getByLabel('File to import')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  await page.getByRole('button', { name: 'Preview' }).click();
  return page.getByRole('dialog', { name });
}

test("Plausible's totals are previewed, imported, marked on both dashboards and undone", async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send({ timestamp: '2026-03-20T10:00:00Z' });
  const dialog = await preview(page, site.id, 'Plausible', 'export.zip', zip(PLAUSIBLE));
  await expect(dialog).toContainText('Visitors1,350Page views2,640');
  await look(page, 'import-preview');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  const list = page.getByRole('list', { name: 'Imports' });
  await expect(list).toContainText('Plausible, daily totals');

  await page.goto(`/dashboard?project=${site.id}&${MARCH}`);
  const note = page.getByRole('note', { name: 'Imported history' });
  await expect(note).toContainText('3 days imported from Plausible');
  await expect(figure(page, 'Visitors')).toHaveAttribute('value', '1351');
  await expect(card(page, 'Devices')).toContainText('Includes imported days');
  await expect(card(page, 'Locations')).toContainText('Includes 1 of 3 imported days');
  await look(page, 'imported-dashboard');
  await card(page, 'Locations').getByRole('tab', { name: 'City' }).click();
  await expect(card(page, 'Locations')).toContainText('Imported days cannot answer this');
  await note.getByRole('switch', { name: 'Include imported' }).click();
  await expect(figure(page, 'Visitors')).toHaveAttribute('value', '1');
  await note.getByRole('switch').click();
  await card(page, 'Devices')
    .getByRole('button', { name: /Chrome/ })
    .first()
    .click();
  await expect(note).toContainText('Daily totals cannot be filtered');

  await site.send({ visitor_id: 'early', timestamp: '2019-06-10T10:00:00Z' });
  await page.goto(`/dashboard?project=${site.id}&range=all`);
  await expect(figure(page, 'Visitors')).toHaveAttribute('value', '1352');
  await expect(page.getByRole('button', { name: 'Date range: All time' })).toBeVisible();

  const shared = await page.request.patch(`/api/v1/projects/${site.id}/public-dashboard`, {
    data: { enabled: true },
  });
  await page.goto(`${new URL((await shared.json()).url).pathname}?${MARCH}`);
  await expect(note).toContainText('3 days imported from Plausible');
  await expect(figure(page, 'Visitors')).toHaveAttribute('value', '1351');

  await page.goto(`/websites/${site.id}/settings?tab=integrations`);
  await list.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Undo import' }).click();
  await expect(card(page, 'Import history')).toContainText('Nothing has been imported yet');
});

test("a doubt is asked about, a fault is named, and Umami's events arrive", async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send({ timestamp: '2026-03-15T00:00:00Z' });
  const report = (...rows: string[]) => Buffer.from(lines('Date;Views', ...rows));

  const doubtful = await preview(page, site.id, 'GA4 report CSV', 'views.csv', report('03/02/2026;1.250'));
  await expect(doubtful.getByRole('alert')).toContainText('views.csv, row 2: "03/02/2026" may have the day');
  await doubtful.getByLabel('Day first').check();
  await doubtful.getByRole('button', { name: 'Read again' }).click();
  await expect(doubtful).toContainText('Feb 3, 2026 · 1 dayPage views1,250');

  const broken = await preview(page, site.id, 'GA4 report CSV', 'broken.csv', report('20260203;lots'));
  await expect(broken.getByRole('alert')).toContainText('"lots" is not a whole number');

  const events = await preview(page, site.id, 'Umami', 'umami.zip', zip(UMAMI));
  await expect(events.getByRole('checkbox', { name: /Leave out the 1 event since Mar 15/ })).toBeChecked();
  await events.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Imports' })).toContainText('Umami, 4 new events');
  await look(page, 'imports');
});
