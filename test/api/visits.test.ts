import { at, IPHONE, is, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
let site: TestSite;
beforeEach(async () => (site = await product.addSite()));

const view = (time: string, more: object = {}) => ({ timestamp: at(time), ...more });
const ping = (time: string, pageview_id: string, scroll_depth: number, more: object = {}) =>
  view(time, { type: 'engagement', event_name: 'engagement', pageview_id, scroll_depth, ...more });

test('a gap of 30 minutes continues a visit, and a longer one ends it', async () => {
  await site.send(view('10:00'), view('10:30'), view('11:00:00.001'));
  expect(await site.metrics()).toMatchObject({
    visitors: 1,
    sessions: 2,
    bounce_rate: 50,
    session_time: 900,
  });
  expect(await site.by('visitor_type', 'pageviews')).toEqual({ new: 2, returning: 1 });
});

test('a late event joins two visits, and the first one’s source wins', async () => {
  await site.send(
    view('10:00', { path: '/a?utm_source=news' }),
    view('10:50', { path: '/c?utm_source=ads', user_agent: IPHONE }),
  );
  expect(await site.by('utm_source', 'pageviews')).toEqual({ news: 1, ads: 1 });
  await site.send(view('10:25', { path: '/b' }));
  expect(await site.metrics()).toMatchObject({ sessions: 1, bounce_rate: 0, session_time: 3000 });
  expect(await site.by('utm_source', 'pageviews')).toEqual({ news: 3 });
  expect([await site.by('entry_page'), await site.by('exit_page'), await site.by('device')]).toEqual([
    { '/a': 1 },
    { '/c': 1 },
    { desktop: 1 },
  ]);
});

test('a late first visit makes the later one a return, weeks on', async () => {
  await site.send(view('10:00'));
  expect(await site.by('visitor_type')).toEqual({ new: 1 });
  await site.send({ timestamp: at('10:00', '2026-04-01') });
  expect(await site.by('visitor_type')).toEqual({ returning: 1 });
});

test('a visit ends after 24 hours, also when a late event moves its start', async () => {
  const every20Minutes = (step: number) => ({ timestamp: Date.parse(at('00:20')) + step * 20 * 60_000 });
  await site.send(...Array.from({ length: 73 }, (_, step) => every20Minutes(step)));
  const both = { to: '2026-06-11' };
  expect(await site.metrics(both)).toMatchObject({ sessions: 1, session_time: 86_400 });
  await site.send(view('00:00'));
  expect(await site.metrics(both)).toMatchObject({ sessions: 2, session_time: 43_200, bounce_rate: 50 });
});

test('events at one instant order by id', async () => {
  await site.send({ event_id: 'b', path: '/second' });
  await site.send({ event_id: 'a', path: '/first' });
  expect([await site.by('entry_page'), await site.by('exit_page')]).toEqual([
    { '/first': 1 },
    { '/second': 1 },
  ]);
});

test('events outside any visit count, but no filter picks them', async () => {
  await site.send({ event_name: 'conversion' });
  expect(await site.metrics()).toMatchObject({
    events_count: 1,
    conversions: 1,
    visitors: 0,
    sessions: 0,
    conversion_rate: 0,
  });
  expect(await site.by('event_name')).toEqual({ conversion: 1 });
  for (const filter of [is('event_name', 'conversion'), is('device', null)]) {
    expect((await site.metrics({ filters: [filter] })).events_count).toBe(0);
  }
});

test('pings lengthen a visit and give scroll depth, in any order, and are not events', async () => {
  await site.send(
    ping('10:02', 'one', 80),
    ping('10:01', 'one', 30),
    ping('10:01', 'one', 100, { visitor_id: 'other' }),
  );
  expect(await site.metrics()).toMatchObject({ sessions: 0, events_count: 0, avg_scroll_depth: 0 });
  await site.send(view('10:00', { event_id: 'one' }), view('15:00', { event_id: 'two' }), view('18:00'));
  expect(await site.metrics()).toMatchObject({
    sessions: 3,
    events_count: 3,
    bounce_rate: 100,
    session_time: 40,
    avg_scroll_depth: 80,
  });
  // Too late to be part of the visit, and still the depth of its page view.
  await site.send(ping('19:00', 'two', 21));
  expect(await site.metrics()).toMatchObject({ sessions: 3, session_time: 40, avg_scroll_depth: 50.5 });
  expect((await site.metrics({ filters: [is('device', 'desktop')] })).avg_scroll_depth).toBe(50.5);
});

test('a visit’s exit link is its last outbound link', async () => {
  const link = (time: string, url: string) =>
    view(time, { event_name: 'outbound_link', properties: { url } });
  await site.send(view('10:00'), link('10:01', 'https://a.example/'), link('10:02', 'https://b.example/'), {
    visitor_id: 'b',
  });
  expect(await site.by('exit_link')).toEqual({ 'https://b.example/': 1, null: 1 });
});
