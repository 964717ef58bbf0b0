import { at } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();

test("lists the range's property names, the most used first", async () => {
  const [site, other] = [await product.addSite(), await product.addSite()];
  await other.send({ properties: { foreign: 1 } });
  await site.send(
    {},
    { event_name: 'signup', properties: { plan: 'pro', 'a/b': 1, unset: null } },
    { event_name: 'signup', properties: { plan: 'free' } },
    { event_name: 'file_download', properties: { url: '/a.pdf' } },
    { properties: { tomorrow: 1 }, timestamp: at('00:00', '2026-06-11') },
  );
  const names = async (params = {}) =>
    (await site.stats('properties', params)).properties.map(({ name }: any) => name);

  expect(await names()).toEqual(['plan', 'a/b', 'url']);
  expect(await names({ event_name: ' signup ' })).toEqual(['plan', 'a/b']);
  expect(await names({ event_name: 'none\0' })).toEqual([]);
  expect(
    await site.server.ok('GET', site.statsPath('properties', { from: '2026-06-11', to: '2026-06-11' })),
  ).toEqual({
    properties: [{ name: 'tomorrow' }],
    truncated: false,
  });
  expect((await site.owner.call('GET', site.statsPath('properties', { from: 'soon' }))).body).toMatchObject({
    status: 400,
    errors: [{ field: 'from' }],
  });
});

test('says when there are more names than it lists', async () => {
  const site = await product.addSite();
  const fifty = (prefix: string) =>
    Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`${prefix}${index}`, 1]));
  await site.send(...[...'abcde'].map((prefix) => ({ properties: fifty(prefix) })));
  const { properties, truncated } = await site.stats('properties');
  expect([properties.length, truncated]).toEqual([200, true]);
});

test('reads only the newest 20,000 events that have properties, and says so', async () => {
  const site = await product.addSite();
  await site.post([{ event_name: 'rare', properties: { older: 1 }, timestamp: at('08:00') }]);
  const batch = (visitor_id: string) => Array(1000).fill({ visitor_id, properties: { newer: 1 } });
  for (let index = 0; index < 20; index++) await site.post(batch(`v${index}`));
  await site.settle();
  expect(await site.stats('properties')).toEqual({ properties: [{ name: 'newer' }], truncated: true });
  expect((await site.stats('properties', { event_name: 'rare' })).properties).toEqual([{ name: 'older' }]);
});
