import { useProduct } from '../support/fixture';

const product = useProduct();
const act = (visitor_id: string, path: string, secondsAgo: number, more: object = {}) => ({
  visitor_id,
  path,
  timestamp: new Date(Date.now() - secondsAgo * 1000).toISOString(),
  ...more,
});
const PING = { type: 'engagement', event_name: 'engagement' };

test('each live visitor is listed once, on their latest page, and the list adds up to the count', async () => {
  const site = await product.addSite();
  const pages = (query = '') => site.server.ok('GET', `${site.root}/stats/live/pages${query}`);
  expect(await pages()).toEqual({ live_visitors: 0, rows: [], total_rows: 0 });

  await (await product.addSite()).send(act('elsewhere', '/other-site', 1));
  await site.send(
    act('moved', '/pricing', 10),
    act('moved', '/', 20),
    // The page that was left reports last.
    act('moved', '/', 9, PING),
    act('landed', '/pricing?plan=pro', 5),
    act('reading', '/blog', 600),
    act('reading', '/blog', 5, PING),
    act('no-pageview', '/app', 5, { event_name: 'saved' }),
    act('gone', '/gone', 125),
    act('only-pinged', '/ghost', 5, PING),
  );
  const rows = [
    { page: '/pricing', visitors: 2 },
    { page: '/app', visitors: 1 },
    { page: '/blog', visitors: 1 },
  ];
  expect(await pages()).toEqual({ live_visitors: 4, rows, total_rows: 3 });
  expect(await pages('?limit=1')).toEqual({ live_visitors: 4, rows: rows.slice(0, 1), total_rows: 3 });
  expect(await site.owner.ok('GET', `${site.root}/stats/live`)).toEqual({ live_visitors: 4 });
  expect((await site.owner.call('GET', `${site.root}/stats/live/pages?limit=0`)).body.detail).toBe(
    'limit must be at least 1.',
  );
});
