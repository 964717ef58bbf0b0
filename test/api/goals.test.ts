import { Database } from '../../services/database/database';
import { Queues } from '../../services/queue/queues';
import { stepRebuild } from '../../services/rollup/rebuild';
import { SitesRepository } from '../../services/sites/sites.repository';
import { at, is, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
let site: TestSite;
const ALL_VISITS = { filters: [is('device', 'desktop')] };

beforeEach(async () => {
  site = await product.addSite();
  const paths = ['/', '/blog/', '/blog/über', '/blogger', '/pricing?plan=a', '/shop/thanks/'];
  const names = ['signup', 'signup_form', 'play', 'conversion'];
  await site.send(
    ...paths.map((path) => ({ path })),
    ...names.map((event_name) => ({ event_name, path: '/pricing' })),
  );
});

test('every operator matches alike in both engines, on past events', async () => {
  const cases: [type: string, operator: string, value: string, events: number][] = [
    ['page_url', 'is', '/pricing', 1],
    ['page_url', 'equals', 'pricing/', 1],
    ['page_url', 'is', 'https://example.com/blog/%C3%BCber?x=1', 1],
    ['page_url', 'is', 'example.com/blog', 1],
    ['page_url', 'is', 'https://example.com', 1],
    ['page_url', 'is_not', '/', 5],
    ['page_url', 'contains', 'log', 3],
    ['page_url', 'contains', '%C3%BC', 1],
    ['page_url', 'does_not_contain', '/blog', 3],
    ['page_url', 'starts_with', '/blog', 3],
    ['page_url', 'starts_with', '/blog/', 2],
    ['page_url', 'does_not_start_with', '/blog/', 4],
    ['page_url', 'ends_with', '/thanks/', 1],
    ['page_url', 'ends_with', 'er', 2],
    ['page_url', 'regex', '^/(blog|pricing)$', 2],
    ['page_url', 'is_blank', '', 0],
    ['page_url', 'is_not_blank', '', 6],
    ['event_name', 'is', 'signup', 1],
    ['event_name', 'starts_with', 'signup', 2],
    ['event_name', 'contains', '_', 1],
    ['event_name', 'is_not', 'pageview', 4],
    ['event_name', 'regex', '(?i)^PLAY', 1],
  ];
  for (const [type, operator, value] of cases)
    await site.goal(`${type} ${operator} ${value}`.trim(), type, operator, value);
  await site.settle();
  const expected = Object.fromEntries(
    cases
      .filter((each) => each[3] > 0)
      .map(([type, operator, value, events]) => [`${type} ${operator} ${value}`.trim(), events]),
  );
  expect(await site.by('goal', 'events_count')).toEqual(expected);
  expect(await site.by('goal', 'events_count', ALL_VISITS)).toEqual(expected);
});

test('each event converts once, and changing a goal changes history', async () => {
  const conversions = async () => {
    await site.settle();
    const [rolled, scanned] = [await site.metrics(), await site.metrics(ALL_VISITS)];
    expect(scanned).toEqual(rolled);
    return rolled.conversions;
  };
  expect(await conversions()).toBe(1);
  const exact = await site.goal('Exact', 'event_name', 'is', 'signup');
  const loose = await site.goal('Loose', 'event_name', 'contains', 'signup');
  await site.goal('Watched', 'event_name', 'is', 'play', { count_as_conversion: false });
  expect(exact).toMatchObject({ project_id: site.id, is_active: true, count_as_conversion: true });
  expect(await conversions()).toBe(3);
  expect(await site.metrics()).toMatchObject({ converting_visitors: 1, conversion_rate: 300 });
  expect((await site.metrics({ goals: exact.id })).conversions).toBe(1);
  expect((await site.metrics({ goals: `${exact.id},${loose.id}` })).conversions).toBe(2);

  const paused = await site.owner.ok('PATCH', `${site.root}/goals/${loose.id}`, { is_active: false });
  expect(paused).toMatchObject({ name: 'Loose', conditions: loose.conditions });
  expect(await conversions()).toBe(2);
  await site.owner.ok('DELETE', `${site.root}/goals/${exact.id}`);
  expect(await conversions()).toBe(1);
  expect(await site.by('goal')).toEqual({ Watched: 1 });
});

test('click, revenue and duration goals, and their values, in both engines', async () => {
  const site = await product.addSite();
  const event = (time: string, event_name: string, properties: object) => ({
    timestamp: at(time),
    event_name,
    properties,
  });
  await site.send(
    { timestamp: at('12:00') },
    event('12:01', 'css_click', { selector: '#buy', goal_value: 0.1 }),
    event('12:01', 'css_click', { selector: '#buy', goal_value: 0.2, currency: 'usd' }),
    event('12:01', 'css_click', { selector: '#buy', goal_value: 5, currency: 'EUR' }),
    event('12:01', 'css_click', { selector: '#other' }),
    event('12:02', 'purchase', { revenue: 40, margin: 12.5, goal_value: 1 }),
    event('12:02', 'purchase', { revenue: 2, margin: '3' }),
    event('12:02', 'purchase', { margin: 100 }),
    { visitor_id: 'brief', timestamp: at('12:00') },
    { visitor_id: 'brief', timestamp: at('12:01:59') },
  );
  await site.goal('Click', 'css_click', 'is', '', { conditions: { css_selector: '#buy' } });
  await site.goal('Paid', 'revenue', 'is', '', {
    conditions: { event_name: 'purchase' },
    value_mapping: 'margin',
  });
  const stayed = await site.goal('Stayed', 'duration', 'is', '', { conditions: { min_seconds: 120 } });
  await site.settle();
  for (const engine of [{}, ALL_VISITS]) {
    expect((await site.stats('breakdown', { dimension: 'goal', ...engine })).rows).toMatchObject([
      { value: 'Click', visitors: 1, events_count: 3, goal_value: 0.3, revenue: 42 },
      { value: 'Paid', events_count: 2, goal_value: 12.5, revenue: 42 },
      { value: 'Stayed', visitors: 1, pageviews: 0, events_count: 1, goal_value: 0, revenue: 42 },
    ]);
    expect(await site.metrics(engine)).toMatchObject({ conversions: 6, converting_visitors: 1, revenue: 42 });
  }

  await site.send({ visitor_id: 'brief', timestamp: at('12:20'), type: 'engagement' });
  await site.pay({
    transaction_id: 't',
    amount: 9,
    footfall_visitor_id: 'brief',
    timestamp: at('12:00', '2026-07-20'),
  });
  expect([
    (await site.metrics()).conversions,
    (await site.metrics({ goals: stayed.id })).conversions,
  ]).toEqual([7, 2]);
  const july = { from: '2026-07-20', to: '2026-07-20', filters: [is('goal', stayed.id)] };
  expect((await site.metrics(july)).revenue).toBe(9);
});

test('a recompute tells how far it has come', async () => {
  await site.send(
    ...Array.from({ length: 39 }, (_, day) => ({
      timestamp: Date.parse(at('12:00')) - (day + 1) * 86_400_000,
    })),
  );
  const { rollup } = product.app.nest.get(Queues);
  await rollup.pause();
  await until(
    async () => (await rollup.getActiveCount()) === 0,
    () => 'a running job',
  );
  await site.goal('Late', 'event_name', 'is', 'signup');
  const seen = [(await site.pipeline()).rebuild_progress];
  const stored = (await product.app.nest.get(SitesRepository).find(site.id))!;
  while (seen.length < 3) {
    await product.app.nest.get(Database).transaction((tx) => stepRebuild(tx, stored));
    seen.push((await site.pipeline()).rebuild_progress);
  }
  await rollup.resume();
  await site.settle();
  expect([...seen, (await site.pipeline()).rebuild_progress]).toEqual([0, 0.25, 0.5, null]);
});

test.each([
  [{ goal_type: 'duration', conditions: { value: '5' } }, 'conditions.min_seconds is required.'],
  [{ goal_type: 'css_click', conditions: { operator: 'is_blank' } }, 'conditions.css_selector is required.'],
  [{ goal_type: 'page_url', conditions: { operator: 'is' } }, 'conditions.page_url is required.'],
  [
    { goal_type: 'page_url', conditions: { operator: 'regex', page_url: '(' } },
    /^conditions.page_url is not a valid pattern: .*missing closing/,
  ],
  [
    { goal_type: 'page_url', conditions: { operator: 'near', page_url: '/' } },
    /^conditions.operator must be one of is, /,
  ],
  [{ name: ' ', goal_type: 'page_url', conditions: { page_url: '/' } }, 'name is required.'],
  [
    { goal_type: 'page_url', conditions: { operator: 'contains', page_url: '?success=true' } },
    'without query and fragment',
  ],
  [
    { goal_type: 'page_url', conditions: { operator: 'regex', page_url: '\\p{Emoji}' } },
    'is not a valid pattern',
  ],
  [
    { goal_type: 'page_url', conditions: { operator: 'regex', page_url: 'a[ab]{0,999}c' } },
    'is too complex a pattern',
  ],
])('the goal %j is refused', async (goal, detail) => {
  const answer = await site.owner.call('POST', `${site.root}/goals`, { name: 'Goal', ...goal });
  expect(answer.body.detail).toMatch(detail);
});
