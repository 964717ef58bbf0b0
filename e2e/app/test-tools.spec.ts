import { followSystemTheme, look } from './look';
import { addSite, card, CHROME, expect, figure, signUp, test } from './support';

test('the tracking test sends real events, and the diagnosis names what was lost', async ({ page }) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await page.goto(`/tracking-test?project=${site.id}`);
  await expect(page.getByText('Tracking Active')).toBeVisible();
  await expect(card(page, 'Session Information')).toContainText('DeviceDesktopBrowserChrome');
  await expect(page.getByText('Nothing was refused or dropped')).toBeVisible();

  const entries = page.getByRole('list', { name: 'Sent events' }).getByRole('listitem');
  const accepted = entries.filter({ hasText: 'Accepted' });
  for (const name of ['Page View', 'Button Click', 'Form Submit', 'Conversion', 'Simulate User Journey'])
    await page.getByRole('button', { name }).click();
  await expect(page.getByText('Event Tracked')).toBeVisible();
  await expect(accepted).toHaveCount(9);
  await expect(entries.first()).toContainText('conversion');

  const data = { website_id: site.id, event_name: 'pageview', url: 'https://staging.test/' };
  await page.request.post('/api/v1/collect', { data, headers: { 'user-agent': CHROME } });
  await expect(card(page, 'Diagnosis')).toContainText('staging.test');
  await look(page, 'tracking-test');

  for (let more = 0; more < 12; more++) await page.getByRole('button', { name: 'Form Submit' }).click();
  await expect(accepted).toHaveCount(20);
  await expect(entries).toHaveCount(20);
  await page.getByRole('tab', { name: 'Data Structure' }).click();
  await expect(page.getByRole('figure', { name: 'Latest event' })).toContainText('"event": "form_submit"');
  expect(await page.evaluate(() => Object.keys(localStorage))).not.toContain('footfall_visitor_id');

  await page.route('**/api/v1/collect', (route) => route.fulfill({ status: 403, json: { detail: 'No.' } }));
  await page.getByRole('button', { name: 'Button Click' }).click();
  await expect(page.getByText('Failed to send button_click event')).toBeVisible();

  await page.getByRole('link', { name: 'test data' }).click();
  await expect(page.getByText('Test events in shop.example: 21')).toBeVisible();
});

test('test data is generated, removed alone, and deleted with all else only after confirming', async ({
  page,
}) => {
  await followSystemTheme(page);
  await signUp(page);
  const site = await addSite(page);
  await site.send({});
  const visitorsAre = async (count: string) => {
    await site.send();
    await page.goto(`/dashboard?project=${site.id}`);
    await expect(figure(page, 'Visitors')).toHaveText(count);
    await page.goto(`/test-data?project=${site.id}`);
  };

  await page.goto('/test-data');
  const generate = page.getByRole('button', { name: 'Generate Test Data' });
  await expect(page.getByText('Select a project...')).toBeVisible();
  await expect(generate).toBeDisabled();
  await page.getByRole('combobox', { name: 'Project' }).click();
  await page.getByTitle('shop.example').click();
  await page.getByLabel('Number of events').fill('60');
  await generate.click();
  await expect(page.getByText('Generated 60 test events successfully')).toBeVisible();
  await expect(page.getByText('Test events in shop.example: 60')).toBeVisible();
  await look(page, 'test-data');

  await page.getByRole('button', { name: 'Remove test data' }).click();
  await expect(page.getByText('Test events in shop.example: 0')).toBeVisible();
  await visitorsAre('1');

  await page.getByRole('button', { name: 'Delete All' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(
    'Are you sure you want to delete ALL events for this project? This cannot be undone!',
  );
  await dialog.getByRole('textbox').fill('shop.example');
  await dialog.getByRole('button', { name: 'Delete All' }).click();
  await expect(page.getByText('All events deleted successfully')).toBeVisible();
  expect(
    (await (await page.request.get(`/api/v1/projects/${site.id}/pipeline`)).json()).last_event_at,
  ).toBeNull();
});
