import { followSystemTheme, look } from './look';
import { addSite, card, expect, expectRows, signUp, test } from './support';

test("a spreadsheet's costs are previewed, imported, set beside revenue and undone", async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send({
    visitor_id: 'a',
    path: '/?utm_source=google&utm_campaign=spring',
    timestamp: '2026-06-10T10:00:00Z',
  });
  await site.pay({ footfall_visitor_id: 'a', amount: 300, timestamp: '2026-06-10T11:00:00Z' });
  await page.goto(`/revenue?project=${site.id}&range=2026-06-01_2026-06-30`);
  const panel = card(page, 'Ad spend');
  await expect(panel).toContainText('No ad spend in this range');

  await panel.getByRole('button', { name: 'Import ad spend' }).click();
  const dialog = page.getByRole('dialog', { name: 'Import ad spend' });
  const buffer = Buffer.from(
    'Costs\r\nDay;Campaign;Cost\r\n10/06/2026;Spring;120,00\r\n11/06/2026;Brand;1.000,50\r\nTotal;;1.120,50\r\n',
  );
  await dialog
    .getByLabel('File of ad spend')
    .setInputFiles({ name: 'june.csv', mimeType: 'text/csv', buffer });
  await expect(dialog.getByRole('alert')).toContainText('may have the day or the month first');
  await dialog.getByLabel('Day first').check();
  await expect(dialog.getByRole('alert')).toContainText('names no source');
  await dialog.getByLabel('Source, if').fill('Google Ads');
  await expect(dialog.getByRole('status')).toContainText('$1,120.50 in 2 rows');
  await look(page, 'spend-preview');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expectRows(panel, [
    'Google Ads | Brand | $1,000.50 | $0.00 | 0.00× | 0 | –',
    'Google Ads | Spring | $120.00 | $300.00 | 2.50× | 1 | $120.00',
  ]);
  await look(page, 'spend');

  await panel.getByRole('button', { name: 'Imported files' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Undo import' }).click();
  await expect(panel).toContainText('No ad spend in this range');
});

// Only the built server can start the thread that reads a large file.
test('a large file gives the same figures and faults as a small one', async ({ page }) => {
  await signUp(page);
  const site = await addSite(page);
  const rows = Array.from({ length: 5000 }, (_, index) => `10/06/2026,google,campaign ${index},1.25`);
  const preview = async (query: string) => {
    const answer = await page.request.post(`/api/v1/projects/${site.id}/ad-spend/preview?${query}`, {
      data: Buffer.from(['date,source,campaign,cost', ...rows].join('\n')),
    });
    return answer.json();
  };
  const [doubtful, settled] = await Promise.all([preview(''), preview('date_order=day_first')]);
  expect(doubtful).toMatchObject({ status: 400, errors: [{ field: 'date_order' }] });
  expect(settled).toMatchObject({
    rows: 5000,
    first_day: '2026-06-10',
    totals: [{ currency: 'USD', cost: 6250 }],
  });
});
