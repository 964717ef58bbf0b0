import { until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
const extrasOf = async (site: TestSite, event?: object) =>
  (await site.beacon({ visitor_id: String(Math.random()), ...event })).body.extras;
const addClickGoal = (site: TestSite, conditions: object, more?: object) =>
  site.owner.ok('POST', `${site.root}/goals`, { name: 'Click', goal_type: 'css_click', conditions, ...more });

test('the switches start off, change one at a time, and take only booleans', async () => {
  const site = await product.addSite();
  const change = (body: object) => site.owner.call('PATCH', site.root, body);
  expect(await site.owner.ok('GET', site.root)).toMatchObject({
    track_downloads: false,
    track_not_found: false,
  });
  expect((await change({ track_downloads: true })).body).toMatchObject({
    track_downloads: true,
    track_not_found: false,
  });
  expect((await change({ track_not_found: true })).body).toMatchObject({
    track_downloads: true,
    track_not_found: true,
  });
  expect((await change({ track_downloads: false })).body).toMatchObject({
    track_downloads: false,
    track_not_found: true,
  });
  expect((await change({ track_downloads: 'yes' })).body).toMatchObject({
    status: 400,
    errors: [{ field: 'track_downloads' }],
  });
});

test('only the answer to a page view asks for extras, and only while the site uses any', async () => {
  const site = await product.addSite({ track_not_found: true });
  expect(await extrasOf(site)).toEqual({
    click_selectors: [],
    track_downloads: false,
    track_not_found: true,
  });
  expect((await site.beacon({ event_name: 'signup' })).body).toEqual({ event_id: expect.any(String) });
  await site.owner.ok('PATCH', site.root, { track_not_found: false });
  expect((await site.beacon()).body).toEqual({ event_id: expect.any(String) });
});

test("the selectors are those of the site's own active click goals, each once", async () => {
  const [site, other] = [await product.addSite(), await product.addSite()];
  await addClickGoal(other, { css_selector: '#other' });
  await site.goal('Signed up', 'event_name', 'is', 'signup');
  await addClickGoal(site, { css_selector: '#off' }, { is_active: false });
  const quoted = 'a[title="x\\"y"], {b}';
  const goals = [
    await addClickGoal(site, { css_selector: ' #buy ' }),
    await addClickGoal(site, { css_selector: '#buy' }),
    await addClickGoal(site, { value: quoted }),
  ];
  const selectors = async () => (await extrasOf(site))?.click_selectors.sort();
  await until(async () => (await selectors())?.length === 2, selectors);
  expect(await selectors()).toEqual(['#buy', quoted]);

  for (const { id } of goals) await site.owner.ok('PATCH', `${site.root}/goals/${id}`, { is_active: false });
  await until(async () => (await selectors()) === undefined, selectors);
});
