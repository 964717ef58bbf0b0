import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Chores } from '../../services/processes/chores';
import { ParquetWarmer } from '../../services/reports/scan/parquet-warmer';
import { aroundNow, at, IPHONE, is, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();

describe('on three visitors', () => {
  let site: TestSite;
  beforeAll(async () => {
    site = await product.addSite();
    await site.goal('Signed up', 'event_name', 'is', 'signup');
    await site.send(
      { visitor_id: 'a', timestamp: at('10:00'), path: '/?utm_source=News' },
      { visitor_id: 'a', timestamp: at('10:05'), path: '/pricing' },
      {
        visitor_id: 'a',
        timestamp: at('10:10'),
        event_name: 'signup',
        properties: { plan: 'pro', seats: 3, 'a/b': true },
      },
      {
        visitor_id: 'b',
        timestamp: at('10:20'),
        path: '/Blog/one',
        referrer: 'https://forum.example.net/',
        user_agent: IPHONE,
      },
      { visitor_id: 'c', timestamp: at('23:50'), path: '/' },
      { visitor_id: 'c', timestamp: at('00:10', '2026-06-11'), path: '/pricing' },
    );
    await site.pay(
      { transaction_id: 't', amount: 30, footfall_visitor_id: 'a' },
      { transaction_id: 'u', amount: 6 },
    );
  });

  test('the summary has every metric', async () => {
    expect(await site.stats('summary')).toEqual({
      range: { from: '2026-06-10T00:00:00Z', to: '2026-06-11T00:00:00Z' },
      timezone: 'UTC',
      currency: 'USD',
      metrics: {
        visitors: 3,
        pageviews: 4,
        events_count: 5,
        sessions: 3,
        bounce_rate: 33.3333,
        session_time: 600,
        conversions: 1,
        converting_visitors: 1,
        conversion_rate: 33.3333,
        revenue: 36,
        revenue_per_visitor: 12,
        avg_scroll_depth: 0,
        live_visitors: 0,
      },
      unattributed_revenue: 6,
      unconverted_revenue: [],
    });
  });

  test('a range of instants includes its start and not its end', async () => {
    const range = { from: at('10:05'), to: '2026-06-10T12:20:00+02:00' };
    expect(await site.metrics(range)).toMatchObject({
      visitors: 1,
      pageviews: 1,
      events_count: 2,
      sessions: 0,
    });
    expect(await site.by('channel', 'pageviews', range)).toEqual({ news: 1 });
    const unescapedPlus = `${site.root}/stats/summary?from=2026-06-10T12:05:00+02:00&to=2026-06-10T12:06:00+02:00`;
    expect((await site.owner.ok('GET', unescapedPlus)).metrics.pageviews).toBe(1);
  });

  test.each([
    [[is('channel', 'NEWS', null)], { visitors: 2, pageviews: 3, revenue: 30 }],
    [[{ dimension: 'channel', operator: 'is_not', values: ['news'] }], { visitors: 2, revenue: 0 }],
    [[{ dimension: 'referrer', operator: 'is_not', values: [null] }], { visitors: 1 }],
    [[{ dimension: 'referrer', operator: 'does_not_contain', values: ['forum', 'x'] }], { visitors: 2 }],
    [[{ dimension: 'entry_page', operator: 'contains', values: ['blog'] }], { visitors: 1 }],
    [[{ dimension: 'entry_page', operator: 'contains', values: ['%'] }], { visitors: 0 }],
    [[{ dimension: 'exit_page', operator: 'regex', values: ['^/p.*g$'] }], { visitors: 2 }],
    [[is('device', 'mobile'), is('channel', 'news')], { visitors: 0, events_count: 0 }],
    // Visitor c's visit starts on the day, and sees the page after midnight.
    [
      [is('page', '/pricing/')],
      { visitors: 1, pageviews: 1, events_count: 2, sessions: 2, conversions: 1, revenue: 30 },
    ],
    [[{ dimension: 'page', operator: 'is_not', values: ['/'] }], { visitors: 2, pageviews: 2 }],
    [[is('hostname', 'Example.com'), is('page', '/')], { visitors: 2, pageviews: 2 }],
    [[is('event_name', 'signup')], { visitors: 1, pageviews: 2, revenue: 30 }],
    [[{ dimension: 'event_name', operator: 'is_not', values: ['signup'] }], { visitors: 2 }],
    [[is('goal', 'Signed up')], { visitors: 1, pageviews: 2 }],
    [[is('goal', 'No such goal')], { visitors: 0 }],
    [[is('property:seats', 3), is('property:a/b', true)], { visitors: 1 }],
    [[is('channel', "'); DROP TABLE facts; --"), is(`property:'"`, '$1')], { visitors: 0 }],
  ])('the filter %j', async (filters, expected) => {
    expect(await site.metrics({ filters })).toMatchObject(expected);
  });

  test.each([{ filters: undefined }, { filters: [is('device', 'desktop', 'mobile')] }])(
    'rows are ranked, searched and paged, with %j',
    async (engine) => {
      const values = async (params: object) => {
        const answer = await site.stats('breakdown', { dimension: 'page', ...params, ...engine });
        return [answer.total_rows, ...answer.rows.map(({ value }: any) => value)];
      };
      expect(await values({})).toEqual([3, '/', '/Blog/one', '/pricing']);
      expect(await values({ limit: 1, offset: 1 })).toEqual([3, '/Blog/one']);
      expect(await values({ offset: 50 })).toEqual([3]);
      expect(await values({ sort: 'revenue', order: 'asc' })).toEqual([3, '/Blog/one', '/', '/pricing']);
      expect(await values({ sort: 'value', dimension: 'channel' })).toEqual([
        3,
        'news',
        'forum.example.net',
        null,
      ]);
      expect(await values({ search: ' bLOG' })).toEqual([1, '/Blog/one']);
      const channels = { dimension: 'channel', search: 'direct' };
      expect([await values(channels), await values({ ...channels, null_label: 'Direct/None' })]).toEqual([
        [0],
        [1, null],
      ]);
    },
  );

  test('rows of events count their senders', async () => {
    const { rows } = await site.stats('breakdown', { dimension: 'property:plan' });
    expect(rows).toEqual([
      { value: 'pro', visitors: 1, pageviews: 0, events_count: 1, revenue: 30, percentage: 33.3333 },
    ]);
    expect(await site.by('property:plan', 'revenue', { event_name: 'signup' })).toEqual({ pro: 30 });
    expect(await site.by('property:plan', 'revenue', { event_name: 'pageview' })).toEqual({});
    expect(await site.by('event_name', 'events_count')).toEqual({ pageview: 4, signup: 1 });
  });

  test('a series has zeros for the past and a forecast apart', async () => {
    const { rows, forecast } = await site.stats('timeseries', {
      from: '2026-06-08',
      to: '2026-06-11',
      granularity: 'daily',
    });
    expect(rows.map(({ date, pageviews }: any) => [date.slice(8, 10), pageviews])).toEqual([
      ['08', 0],
      ['09', 0],
      ['10', 4],
      ['11', 1],
    ]);
    expect(forecast).toMatchObject({ date: '2026-06-12T00:00:00Z', pageviews: 1.6667, revenue: 12 });
  });

  test('months can be cut as those of a later range', async () => {
    for (const filters of [undefined, [is('device', 'desktop', 'mobile')]]) {
      const params = {
        from: '2026-05-12',
        to: '2026-07-10',
        granularity: 'monthly',
        shift_days: 20,
        filters,
      };
      expect((await site.stats('timeseries', params)).rows).toMatchObject([
        { date: '2026-05-12T00:00:00Z', pageviews: 4 },
        { date: '2026-06-11T00:00:00Z', pageviews: 1 },
      ]);
    }
  });

  test('a bucket that the range cuts keeps its start, and counts only the part inside', async () => {
    const { rows } = await site.stats('timeseries', {
      from: '2026-06-11',
      to: '2026-06-16',
      granularity: 'weekly',
    });
    expect(rows).toMatchObject([
      { date: '2026-06-08T00:00:00Z', pageviews: 1 },
      { date: '2026-06-15T00:00:00Z', pageviews: 0 },
    ]);
  });

  test.each([
    ['summary', { from: '10.06.2026' }, 'from'],
    ['summary', { to: '2026-06-31' }, 'to'],
    ['summary', { to: '2026-06-09' }, 'to'],
    ['summary', { from: '0001-01-01' }, 'from'],
    ['summary', { filters: '[' }, 'filters'],
    ['summary', { filters: '{}' }, 'filters'],
    ['summary', { filters: [is('constructor', 'x')] }, 'filters.0.dimension'],
    ['summary', { filters: [is('page')] }, 'filters.0.values'],
    [
      'summary',
      { filters: [{ dimension: 'page', operator: 'regex', values: ['(?=a)'] }] },
      'filters.0.values.0',
    ],
    [
      'summary',
      { filters: [{ dimension: 'page', operator: 'regex', values: ['\\p{Emoji}'] }] },
      'filters.0.values.0',
    ],
    [
      'summary',
      { filters: [{ dimension: 'page', operator: 'contains', values: ['#top'] }] },
      'filters.0.values.0',
    ],
    ['summary', { goals: 'none' }, 'goals'],
    ['timeseries', { granularity: 'yearly' }, 'granularity'],
    ['timeseries', { granularity: '15min', from: '1970-01-01' }, 'granularity'],
    ['breakdown', {}, 'dimension'],
    ['breakdown', { dimension: 'page', limit: 1001 }, 'limit'],
    ['breakdown', { dimension: 'page', offset: 'x' }, 'offset'],
    ['breakdown', { dimension: 'page', sort: 'events_count' }, 'sort'],
  ])('%s with %j is refused, naming %s', async (report, params, field) => {
    const { body } = await site.owner.call('GET', site.statsPath(report, params));
    expect(body).toMatchObject({ status: 400, errors: [{ field }] });
  });

  test('5,000 buckets are allowed, filtered too', async () => {
    const range = {
      from: '2026-06-01T00:00:00Z',
      to: new Date(Date.parse('2026-06-01') + 5000 * 900_000).toISOString(),
    };
    for (const filters of [undefined, [is('device', 'mobile')]]) {
      expect((await site.stats('timeseries', { ...range, granularity: '15min', filters })).rows).toHaveLength(
        5000,
      );
    }
  });
});

test('both engines ignore case alike', async () => {
  const site = await product.addSite();
  await site.send({ path: '/İstanbul' }, { path: '/ΟΔΟΣ' });
  for (const filters of [undefined, [is('device', 'desktop')]]) {
    for (const search of ['İstanbul', 'istanbul', 'ΟΔΟΣ', 'οδος']) {
      expect((await site.stats('breakdown', { dimension: 'page', search, filters })).total_rows).toBe(1);
    }
  }
});

test('future buckets hold nulls, and dates carry the site’s offset', async () => {
  const site = await product.addSite({ timezone: 'Asia/Kathmandu' });
  const { rows, forecast } = await site.stats('timeseries', {
    from: '2150-01-01',
    to: '2150-01-01',
    granularity: 'hourly',
  });
  expect([rows.length, rows[1].date, rows[1].visitors, forecast]).toEqual([
    24,
    '2150-01-01T01:00:00+05:45',
    null,
    null,
  ]);
});

test('live visitors were active in the last 120 seconds, by event or by ping', async () => {
  const site = await product.addSite();
  const ago = (seconds: number) => Date.now() - seconds * 1000;
  await site.send(
    { visitor_id: 'gone', timestamp: ago(125) },
    { visitor_id: 'here', timestamp: ago(5), user_agent: IPHONE },
    { visitor_id: 'reading', timestamp: ago(600) },
    { visitor_id: 'reading', timestamp: ago(5), type: 'engagement' },
  );
  expect(await site.stats('live')).toEqual({ live_visitors: 2 });
  expect((await site.metrics({ ...aroundNow(), filters: [is('device', 'mobile')] })).live_visitors).toBe(1);
});

test('filtered reports follow late events, drop old files, and survive the loss of them all', async () => {
  const site = await product.addSite();
  const day = (number: number) => ({ visitor_id: `v${number}`, timestamp: at('12:00', `2026-06-${number}`) });
  const pageviews = async () =>
    (await site.metrics({ from: '2026-06-01', to: '2026-06-30', filters: [is('device', 'desktop')] }))
      .pageviews;
  const folder = join(product.app.config.dataDir, 'parquet', site.id);
  const files = async () =>
    (await readdir(folder, { recursive: true })).filter((name) => name.endsWith('.events.parquet')).length;

  await site.send(...Array.from({ length: 12 }, (_, index) => day(10 + index)));
  expect([await pageviews(), await files()]).toEqual([12, 1]);
  await site.send(day(15), day(29));
  expect([await pageviews(), await files()]).toEqual([14, 3]);
  await site.send(day(15));
  expect([await Promise.all([pageviews(), pageviews()]), await files()]).toEqual([[15, 15], 3]);
  await rm(folder, { recursive: true });
  expect([await pageviews(), await files()]).toEqual([15, 1]);
});

test('a filter sees the whole of a visit that lies in the files of two months', async () => {
  const site = await product.addSite();
  await site.send(
    { visitor_id: 'a', timestamp: at('23:50', '2026-05-31'), path: '/first' },
    { visitor_id: 'a', timestamp: at('00:05', '2026-06-01'), path: '/second' },
    { visitor_id: 'a', timestamp: at('00:10', '2026-06-01'), event_name: 'conversion' },
    { visitor_id: 'a', timestamp: at('12:00', '2026-06-01'), path: '/later' },
  );
  const under = (...filters: object[]) => ({ from: '2026-05-30', to: '2026-06-02', filters });
  const once = { sessions: 1, conversions: 1 };
  expect(await site.metrics(under(is('page', '/first')))).toMatchObject({ ...once, pageviews: 1 });
  expect(await site.metrics(under(is('page', '/second')))).toMatchObject({ ...once, pageviews: 1 });
  expect(await site.metrics(under(is('event_name', 'conversion')))).toMatchObject({ ...once, pageviews: 2 });
  expect(await site.metrics(under(is('entry_page', '/first')))).toMatchObject({ ...once, pageviews: 2 });
  const entries = await site.stats('breakdown', { ...under(is('page', '/second')), dimension: 'entry_page' });
  expect(entries.rows).toMatchObject([{ value: '/first', visitors: 1, pageviews: 1 }]);
});

test('the most visited page wins under a filter, though many others have more views', async () => {
  const site = await product.addSite();
  const reloads = Array.from({ length: 60 }, (_, index) => ({ visitor_id: 'a', path: `/${index % 20}` }));
  await site.send(...reloads, { visitor_id: 'b', path: '/shared' }, { visitor_id: 'c', path: '/shared' });
  const params = { dimension: 'page', limit: 1, filters: [is('device', 'desktop')] };
  expect(await site.stats('breakdown', params)).toMatchObject({
    rows: [{ value: '/shared', visitors: 2 }],
    total_rows: 21,
  });
});

test("a large site's files are written ahead, once its past has stopped changing", async () => {
  const site = await product.addSite();
  await site.send(...Array.from({ length: 40 }, (_, index) => ({ visitor_id: `v${index}` })));
  const months = () => readdir(join(product.app.config.dataDir, 'parquet', site.id)).catch(() => []);
  const warmer = product.app.nest.get(ParquetWarmer);
  product.app.nest.get(Chores).stop('parquet-ahead');
  await warmer.sweep(40);
  expect(await months()).toEqual([]);
  await warmer.sweep(40);
  expect(await months()).toHaveLength(1);
});
