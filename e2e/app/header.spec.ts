import { addSite, expect, expectRows, figure, minutesAgo, signUp, test } from './support';

test.beforeEach(({ page }) => signUp(page));

test('the live pill lists the current pages, and the live tile follows filters', async ({ page }) => {
  const site = await addSite(page);
  await site.send(
    { visitor_id: 'a', path: '/', timestamp: minutesAgo(0.5) },
    { visitor_id: 'a', path: '/pricing' },
    { path: '/pricing' },
    { path: '/docs' },
    { path: '/gone', timestamp: minutesAgo(3) },
  );
  const filters = JSON.stringify([{ dimension: 'page', operator: 'is', values: ['/docs'] }]);
  await page.goto(`/dashboard?${new URLSearchParams({ filters })}`);
  await expect(page.getByText('Live visitors', { exact: true }).locator('+ data')).toHaveText('1');

  const pill = page.getByRole('button', { name: '3 online' });
  await pill.press('Enter');
  const list = page.getByRole('dialog', { name: 'Current pages' });
  await expectRows(list, ['/pricing | 2', '/docs | 1']);
  await expect(list).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(list).toBeHidden();
  await expect(pill).toBeFocused();
});

test('chosen goals decide the conversions, survive a goal turned off, and stay with their site', async ({
  page,
}) => {
  const other = await addSite(page, { name: 'other.example' });
  const site = await addSite(page);
  const goals = `/api/v1/projects/${site.id}/goals`;
  const ids: Record<string, string> = {};
  for (const name of ['signup', 'demo', 'trial']) {
    const data = { name, goal_type: 'event_name', conditions: { event_name: name } };
    ids[name] = (await (await page.request.post(goals, { data })).json()).id;
  }
  const names = ['pageview', 'signup', 'demo', 'demo', 'trial', 'trial', 'trial', 'trial'];
  await site.send(...names.map((event_name) => ({ event_name, visitor_id: 'a' })));
  await page.goto('/dashboard');
  await expect(figure(page, 'Conversions')).toHaveText('7');

  await page.getByRole('button', { name: 'Conversion goal: All Goals (Any)' }).press('Enter');
  const search = page.getByPlaceholder('Search goals...');
  await expect(search).toBeFocused();
  await search.fill('zzz');
  await expect(page.getByText('No goals found.')).toBeVisible();
  await search.fill(' SIGN');
  await search.press('Enter');
  await expect(figure(page, 'Conversions')).toHaveText('1');
  await search.fill('demo');
  for (const key of ['ArrowDown', 'ArrowDown', 'Space', 'Escape']) await page.keyboard.press(key);
  await expect(figure(page, 'Conversions')).toHaveText('3');
  await expect(page.getByRole('button', { name: 'Conversion goal: 2 goals' })).toBeFocused();

  await page.request.patch(`${goals}/${ids.signup}`, { data: { is_active: false } });
  await expect(figure(page, 'Conversions')).toHaveText('2');
  const filters = JSON.stringify([{ dimension: 'page', operator: 'is', values: ['/'] }]);
  await page.goto(`${page.url()}&${new URLSearchParams({ filters })}`);
  await expect(page.getByText('A chosen goal is no longer active')).toBeVisible();
  await expect(figure(page, 'Conversions')).toHaveText('2');

  await page.getByRole('button', { name: /^Website:/ }).click();
  await expect(page.getByRole('link', { name: 'Site settings' })).toHaveAttribute(
    'href',
    `/websites/${site.id}/settings`,
  );
  await page.getByRole('button', { name: 'other.example' }).click();
  await expect(page).toHaveURL(`/dashboard?project=${other.id}&range=24h`);
});
