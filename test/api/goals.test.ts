import { is, type TestSite } from '../support/client';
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

test.each([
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
