import { startApp } from '../../services/app/start-app';
import { loadSettings } from '../../services/config/settings';
import { Queues } from '../../services/queue/queues';
import { bandOf, MAP_LIMITS } from '../../shared/live-map';
import { Caller, IPHONE, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { addMember } from '../support/team';

const product = useProduct();
const opened: AbortController[] = [];
afterEach(() => opened.splice(0).forEach((stream) => stream.abort()));

/** Keeps the picture that a browser would have. */
async function watch(site: TestSite, caller: Caller = site.owner) {
  const stop = new AbortController();
  opened.push(stop);
  const response = await fetch(`${caller.base}/api/v1/${site.root}/live-map/stream`, {
    headers: caller.headers,
    signal: stop.signal,
  });
  const map = {
    status: response.status,
    stop,
    visitors: {} as Record<string, any>,
    messages: [] as any[],
    isOver: false,
  };
  const read = async () => {
    let text = '';
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
      const blocks = (text + chunk).split('\n\n');
      text = blocks.pop()!;
      for (const block of blocks) {
        const message = JSON.parse(block.replace(/^data: /, ''));
        map.messages.push(message);
        for (const visitor of message.changed) map.visitors[visitor.visitor_id] = visitor;
        for (const id of message.gone) delete map.visitors[id];
      }
    }
  };
  void read()
    .catch(() => {})
    .finally(() => (map.isOver = true));
  return Object.assign(map, {
    shows: (test: () => unknown) =>
      until(
        async () => test(),
        () => map.messages.at(-1),
      ),
  });
}

const ago = (seconds: number, now = Date.now()) => now - seconds * 1000;

test('a visitor has every field of their current visit, and the five parts of a score', async () => {
  const site = await product.addSite();
  const now = Date.now();
  const own = { visitor_id: 'ada', ip: '81.151.10.10', user_agent: IPHONE };
  await site.send(
    { ...own, timestamp: ago(7200, now) },
    { ...own, timestamp: ago(600, now), referrer: 'https://www.google.com/' },
    { ...own, timestamp: ago(475, now), path: '/pricing', event_id: 'view' },
    {
      ...own,
      timestamp: now,
      path: '/pricing',
      type: 'engagement',
      event_name: 'engagement',
      pageview_id: 'view',
    },
    { visitor_id: 'left', timestamp: ago(301, now) },
    { visitor_id: 'bob', timestamp: ago(25, now), referrer: 'https://t.co/x' },
    { visitor_id: 'bob', timestamp: now, event_name: 'signup', path: '/join' },
  );
  const map = await watch(site);
  await map.shows(() => map.messages.length);
  expect(Object.keys(map.visitors).sort()).toEqual(['ada', 'bob']);
  expect(map.visitors.ada).toEqual({
    visitor_id: 'ada',
    last_seen_at: new Date(now).toISOString(),
    point: [expect.any(Number), expect.any(Number)],
    country: 'GB',
    city: expect.any(String),
    device: 'mobile',
    browser: expect.stringContaining('Safari'),
    os: 'iOS',
    page: '/pricing',
    session_time: 600,
    pages_viewed: 2,
    channel: 'google.com',
    source_kind: 'organic',
    is_returning: true,
    score: 78,
    score_parts: { session_time: 30, pages_viewed: 10, referrer: 20, device: 8, returning: 10 },
  });
  expect(Math.hypot(map.visitors.ada.point[0] + 2, map.visitors.ada.point[1] - 53)).toBeLessThan(6);
  expect(map.visitors.bob).toMatchObject({
    point: null,
    page: '/join',
    source_kind: 'social',
    is_returning: false,
    score: 2 + 5 + 8 + 15,
  });
  expect(map.messages[0].feed.map(({ event_name }: any) => event_name)).toEqual(['signup', 'pageview']);
  expect([0, 29, 30, 49, 50, 69, 70, 100].map(bandOf).join()).toBe(
    'Low,Low,Medium,Medium,High,High,Very high,Very high',
  );
});

test('a visitor shows before their visit is derived, only changes are sent, and an erasure takes them off', async () => {
  const site = await product.addSite();
  await site.send({ visitor_id: 'first', timestamp: Date.now() });
  const map = await watch(site);
  await map.shows(() => map.visitors.first);
  const { rollup } = product.app.nest.get(Queues);
  await rollup.pause();
  try {
    await site.beacon({ visitor_id: 'second' });
    await map.shows(() => map.visitors.second);
  } finally {
    await rollup.resume();
  }
  expect(map.visitors.second).toMatchObject({ pages_viewed: 1, device: 'desktop', is_returning: false });
  expect(
    map.messages.flatMap(({ changed }) => changed).filter(({ visitor_id }) => visitor_id === 'first'),
  ).toHaveLength(1);

  const late = await watch(site);
  await late.shows(() => late.visitors.first && late.visitors.second);
  await site.owner.ok('POST', `${site.root}/privacy/erase`, { visitor_id: 'first' });
  await map.shows(() => !map.visitors.first);
  await site.owner.ok('POST', `${site.root}/reset`, { confirm: 'example.com' });
  await map.shows(() => !map.visitors.second);
});

test('of more than 1,000 visitors the latest are shown, and all are counted', async () => {
  const site = await product.addSite();
  await site.post([{ visitor_id: 'oldest', timestamp: ago(5) }]);
  await site.send(
    ...Array.from({ length: 1000 }, (_, n) => ({ visitor_id: `v${n}`, timestamp: Date.now() })),
  );
  const map = await watch(site);
  await map.shows(() => map.messages.length);
  expect([map.messages[0].total, Object.keys(map.visitors).length, map.visitors.oldest]).toEqual([
    1001,
    1000,
    undefined,
  ]);
});

test('a process with no workers streams what another one logs, and ends its streams when it stops', async () => {
  const site = await product.addSite();
  const work = jest.spyOn(Queues.prototype, 'work').mockResolvedValue();
  const api = await startApp({ ...product.app.config, port: 0 }).finally(() => work.mockRestore());
  let map;
  try {
    const seen = (map = await watch(site, new Caller(api.url, site.owner.headers)));
    await seen.shows(() => seen.messages.length);
    await site.beacon({ visitor_id: 'elsewhere' });
    await seen.shows(() => seen.visitors.elsewhere);
  } finally {
    await api.close();
  }
  await map.shows(() => map.isOver);
});

test('a stream ends when its member is removed or signs out', async () => {
  const site = await product.addSite();
  const [removed, leaver] = [
    await addMember(product.app, site, 'viewer'),
    await addMember(product.app, site, 'viewer'),
  ];
  const maps = [await watch(site, removed), await watch(site, leaver), await watch(site)] as const;
  await product.app.sql('DELETE FROM memberships WHERE user_id = $1', [removed.id]);
  await leaver.ok('POST', 'auth/sign-out');
  await maps[0].shows(() => maps[0].isOver && maps[1].isOver);
  expect(maps.map(({ status, isOver }) => `${status} ${isOver}`)).toEqual([
    '200 true',
    '200 true',
    '200 false',
  ]);
});

test("a user's streams are limited, and a closed one makes room", async () => {
  const site = await product.addSite();
  const member = await addMember(product.app, site, 'viewer');
  const maps = await Promise.all(Array.from({ length: MAP_LIMITS.streamsOfUser }, () => watch(site, member)));
  expect((await watch(site, member)).status).toBe(429);
  maps[0]!.stop.abort();
  await until(
    async () => (await watch(site, member)).status === 200,
    () => 'no room',
  );
});

test('tile addresses are checked at start, and read as providers write them', () => {
  expect(loadSettings({ MAP_STREETS_TILES: 'https://{s}.tiles.example/%7Bz%7D/{x}/{y}{r}.png' }).map).toEqual(
    {
      streets: 'https://a.tiles.example/{z}/{x}/{y}{ratio}.png',
      satellite: null,
      attribution: null,
    },
  );
  expect(() => loadSettings({ MAP_SATELLITE_TILES: 'https://tiles.example/style.json' })).toThrow(
    'MAP_SATELLITE_TILES must be the address of raster tiles',
  );
});
