import fc from 'fast-check';
import { compileConditions } from '../../services/mend/conditions';
import { LATEST_VIEW } from '../../services/visits/split';
import { mendingSchema, rulePreviewSchema, spamPreviewSchema } from '../../shared/api/mend';
import { MEND_LIMITS, MEND_OPERATORS } from '../../shared/mend';
import { at, is, THE_DAY, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { history, load, pick, reportsOf } from '../support/history';
import { addMember } from '../support/team';
import { ifThorough } from '../support/thorough';

const product = useProduct();
const addSite = (settings = {}) => product.addSite({ timezone: 'UTC', ...settings });

const where = (field: string, operator: string, ...values: string[]) => ({ field, operator, values });
const group = (pattern: string) => ({ kind: 'page_group', pattern });
const keep = (name: string) => ({ kind: 'parameter', name });
const post = (site: TestSite, path: string, body: object) =>
  site.owner.ok('POST', `${site.root}/mend/${path}`, body);
const audit = async (site: TestSite) =>
  (await site.owner.ok('GET', `${site.root}/audit-log`)).entries.map(({ summary }: any) => summary);

async function add(site: TestSite, ...rules: object[]) {
  const added = [];
  for (const rule of rules) added.push(await post(site, 'rules', rule));
  await site.settle();
  return added;
}

async function remove(site: TestSite, ...rules: { id: string }[]) {
  for (const { id } of rules) await site.owner.ok('DELETE', `${site.root}/mend/rules/${id}`);
  await site.settle();
}

/** From the rollups, once DuckDB has said the same. */
async function by(site: TestSite, dimension: string, figure = 'visitors') {
  const rows = await site.by(dimension, figure);
  expect(await site.by(dimension, figure, { filters: [is('device', 'desktop')] })).toEqual(rows);
  return rows;
}

test('a page group shows in both engines, goals, funnels, revenue and the events list, and can be removed', async () => {
  const site = await addSite();
  await site.goal('Any order', 'page_url', 'is', '/orders/:id');
  await site.goal('Order one', 'page_url', 'is', '/orders/1', { count_as_conversion: false });
  await site.send(
    { path: '/' },
    { path: '/orders/1', timestamp: at('12:01') },
    { path: '/orders/new', timestamp: at('12:02') },
    { path: '/orders/2/', visitor_id: 'b' },
  );
  await site.pay({ transaction_id: 't', amount: 10, footfall_visitor_id: 'a' });
  const before = await by(site, 'page', 'revenue');

  await add(site, group('orders/new'));
  expect(
    rulePreviewSchema.parse(await post(site, 'preview', { add: group('https://example.com/orders/{id}/') })),
  ).toEqual({
    unit: 'pageviews',
    examined: 4,
    is_whole: true,
    changed: 2,
    changes: [
      { from: '/orders/1', to: '/orders/:id', count: 1 },
      { from: '/orders/2', to: '/orders/:id', count: 1 },
    ],
    goals: [
      { name: 'Any order', before: 0, after: 2 },
      { name: 'Order one', before: 1, after: 0 },
    ],
  });
  const [rule] = await add(site, group('/orders/:id'));
  await site.send({ path: '/orders/3', visitor_id: 'c' });

  expect(await by(site, 'page')).toEqual({ '/': 1, '/orders/:id': 3, '/orders/new': 1 });
  expect(await by(site, 'page', 'revenue')).toEqual({ '/': 10, '/orders/:id': 10, '/orders/new': 10 });
  expect(await by(site, 'entry_page')).toEqual({ '/': 1, '/orders/:id': 2 });
  expect(await by(site, 'goal')).toEqual({ 'Any order': 3 });
  const funnel = await site.stats('funnel', {
    steps: JSON.stringify([[is('page', '/')], [is('page', '/orders/:id')]]),
  });
  expect(funnel.steps.map(({ visitors }: any) => visitors)).toEqual([1, 1]);
  const { events } = await site.owner.ok(
    'GET',
    `${site.root}/events?${new URLSearchParams({ ...THE_DAY, search: 'orders/2' })}`,
  );
  expect(events).toMatchObject([{ page: '/orders/:id', url: 'https://example.com/orders/2/' }]);

  expect(await post(site, 'preview', { remove: rule.id })).toMatchObject({ changed: 3 });
  await remove(site, rule);
  expect(await by(site, 'page', 'revenue')).toEqual({ ...before, '/orders/3': 0 });
  expect(await by(site, 'goal')).toEqual({ 'Order one': 1 });
  expect((await audit(site)).slice(0, 2)).toEqual([
    'Removed the page group "/orders/:id"',
    'Added the page group "/orders/:id"',
  ]);
});

test('a kept parameter is part of the page, and each such row works as a filter and a goal', async () => {
  const site = await addSite();
  await site.goal('Shoes', 'page_url', 'is', '/search?q=shoes');
  const paths = [
    '/search?q=shoes&utm_source=x',
    '/search/?page=2&Q=red+hat',
    '/search?q=',
    '/search?q=a%26b%2B%2541%23',
  ];
  await site.send(...paths.map((path) => ({ path, visitor_id: path })));
  expect(await by(site, 'goal')).toEqual({ Shoes: 4 });

  const rules = await add(site, keep('?Q='), keep('page'));
  const pages = await by(site, 'page');
  expect(pages).toEqual({
    '/search?q=shoes': 1,
    '/search?page=2&q=red hat': 1,
    '/search': 1,
    '/search?q=a%26b%2B%2541%23': 1,
  });
  for (const page of Object.keys(pages))
    expect(await site.by('page', 'visitors', { filters: [is('page', page)] })).toEqual({ [page]: 1 });
  expect(await by(site, 'goal')).toEqual({ Shoes: 1 });

  await remove(site, ...rules);
  expect(await by(site, 'page')).toEqual({ '/search': 4 });
  expect(await by(site, 'goal')).toEqual({ Shoes: 4 });
});

test('removing a rule restores a page as it was, although the site has changed its routing since', async () => {
  const site = await addSite();
  await site.owner.ok('PATCH', site.root, { hash_routing: true });
  await site.send({ path: '/#/orders/7?tab=items' });
  const rules = await add(site, group('/#/orders/:id'), keep('tab'));
  expect(await by(site, 'page')).toEqual({ '/#/orders/:id?tab=items': 1 });
  await site.owner.ok('PATCH', site.root, { hash_routing: false });
  await remove(site, ...rules);
  expect(await by(site, 'page')).toEqual({ '/#/orders/7': 1 });
});

test('a ping that names only its page finds its own view within a group', async () => {
  const site = await addSite();
  await add(site, group('/orders/:id'));
  const ping = { type: 'engagement', pageview_id: LATEST_VIEW, timestamp: at('12:05') };
  await site.send(
    { path: '/orders/1' },
    { path: '/orders/2', timestamp: at('12:01') },
    { ...ping, path: '/orders/1', scroll_depth: 20 },
    { ...ping, path: '/orders/2', scroll_depth: 80 },
  );
  expect((await site.metrics()).avg_scroll_depth).toBe(50);
});

test('the newest channel rule that matches wins, and revenue follows the channel', async () => {
  const site = await addSite();
  await site.send(
    { referrer: 'https://www.google.com/', timestamp: at('09:00') },
    { path: '/?aff=7' },
    { path: '/next', timestamp: at('12:01') },
    { visitor_id: 'b', referrer: 'https://www.partner.example/post' },
  );
  await site.pay({ transaction_id: 't', amount: 10, footfall_visitor_id: 'a' });
  const affiliates = {
    kind: 'channel',
    conditions: [where('url', 'contains', 'AFF=')],
    channel: 'Seven',
    channel_group: 'Affiliates',
  };
  expect(await post(site, 'preview', { add: affiliates })).toMatchObject({
    unit: 'visits',
    examined: 3,
    changes: [{ from: 'Direct', to: 'Affiliates / seven', count: 1 }],
  });

  const rules = await add(
    site,
    {
      kind: 'channel',
      conditions: [where('channel_group', 'is', 'Referral', 'Direct')],
      channel_group: 'Other',
    },
    {
      kind: 'channel',
      conditions: [where('referrer', 'is', 'https://WWW.partner.example/')],
      channel_group: 'Partners',
    },
    affiliates,
  );
  expect(await by(site, 'channel_group', 'revenue')).toEqual({
    'Organic Search': 0,
    Affiliates: 10,
    Partners: 0,
  });
  expect(await by(site, 'channel')).toEqual({ 'google.com': 1, seven: 1, 'partner.example': 1 });
  expect(mendingSchema.parse(await site.owner.ok('GET', `${site.root}/mend`))).toEqual({ rules, work: [] });

  await remove(site, ...rules);
  expect(await by(site, 'channel_group', 'revenue')).toEqual({
    'Organic Search': 10,
    Direct: 0,
    Referral: 0,
  });
});

test('spam is previewed, deleted within its days, kept out, and not brought back by a repeat', async () => {
  const site = await addSite();
  const spam = { event_id: 'spam', visitor_id: 'bot', referrer: 'https://spam.example/' };
  await site.send(
    {},
    spam,
    { visitor_id: 'bot', event_name: 'purchase', properties: { revenue: 999 }, timestamp: at('12:01') },
    { ...spam, event_id: 'later', timestamp: at('12:00', '2026-06-11') },
  );
  await site.pay({ transaction_id: 't', amount: 10, footfall_visitor_id: 'bot' });
  const filter = { conditions: [where('referrer', 'is', 'spam.example')], ...THE_DAY };
  expect(spamPreviewSchema.parse(await post(site, 'spam/preview', filter))).toEqual({
    events: 1,
    visitors: 1,
    revenue_events: 0,
    all_events: 3,
    examples: [{ event_name: 'pageview', page: '/', referrer: 'spam.example', count: 1 }],
  });
  expect(await post(site, 'spam/preview', { ...filter, whole_visits: true })).toMatchObject({
    events: 2,
    revenue_events: 1,
  });
  expect(await by(site, 'referrer')).toEqual({ 'spam.example': 1, null: 1 });

  await post(site, 'spam', { ...filter, whole_visits: true, keep_out: true });
  await site.send({ ...spam, event_id: 'new', properties: { revenue: 5 } });
  expect(await by(site, 'referrer')).toEqual({ null: 1 });
  expect(await site.metrics()).toMatchObject({ visitors: 1, events_count: 1, revenue: 10 });
  expect((await site.metrics({ from: '2026-06-11', to: '2026-06-11' })).pageviews).toBe(1);
  expect((await site.pipeline()).dropped).toEqual({ spam: 1 });
  expect((await audit(site)).slice(0, 2)).toEqual([
    'Deleted as spam the visits from 2026-06-10 to 2026-06-10 where Referrer is spam.example',
    'Added the spam rule "Referrer is spam.example"',
  ]);

  await remove(site, ...(await site.owner.ok('GET', `${site.root}/mend`)).rules);
  await site.send(spam, { ...spam, event_id: 'newer' });
  expect(await by(site, 'referrer', 'pageviews')).toEqual({ 'spam.example': 1, null: 1 });
});

describe.each([1, ...ifThorough(2, 3)])('seed %i', (seed) => {
  const traffic = history(seed, 60);
  const RULES = [
    group('/orders/:id'),
    group('/orders/new'),
    group('/orders/*'),
    group('/:section/*'),
    keep('q'),
    keep('page'),
    { kind: 'channel', conditions: [where('url', 'contains', 'aff=')], channel: 'affiliate' },
    {
      kind: 'channel',
      conditions: [where('referrer', 'ends_with', '.example'), where('utm_source', 'is_blank')],
      channel_group: 'Ours',
    },
  ];
  const rules = fc.sample(fc.shuffledSubarray<object>(RULES, { minLength: 5 }), { seed, numRuns: 1 })[0]!;
  const withGoal = async () => {
    const site = await addSite({ timezone: 'Asia/Kathmandu' });
    await site.goal('Orders', 'page_url', 'contains', ':');
    return site;
  };

  test('rules give the same reports whenever they are added, and removing them restores the past', async () => {
    const [early, late] = [await withGoal(), await withGoal()];
    await add(early, ...rules);
    await Promise.all([load(early, traffic), load(late, traffic)]);
    const [mended, plain] = [await reportsOf(early), await reportsOf(late)];
    expect(mended).not.toEqual(plain);

    const added = await add(late, ...rules);
    expect(await reportsOf(late)).toEqual(mended);
    await Promise.all([
      remove(late, ...added),
      remove(early, ...(await early.owner.ok('GET', `${early.root}/mend`)).rules),
    ]);
    expect(await reportsOf(late)).toEqual(plain);
    expect(await reportsOf(early)).toEqual(plain);
  });

  test('deleting spam gives the reports of a site that never had it', async () => {
    const [dirty, clean] = [await withGoal(), await withGoal()];
    const ids = traffic.events
      .filter(({ type, referrer }) => !type && referrer.includes('spam'))
      .map(({ event_id }) => event_id);
    const events = traffic.events.filter(
      ({ event_id, pageview_id }) => !ids.includes(event_id) && !ids.includes(pageview_id),
    );
    await Promise.all([load(dirty, traffic), load(clean, { ...traffic, events })]);
    const filter = { conditions: [where('referrer', 'starts_with', 'SPAM.')] };
    expect((await post(dirty, 'spam/preview', filter)).events).toBe(ids.length);
    await post(dirty, 'spam', filter);
    await dirty.settle();
    expect(await reportsOf(dirty)).toEqual(await reportsOf(clean));
  });
});

test('a condition picks the same events in the log as among new ones', async () => {
  const site = await addSite();
  const texts = ['a', 'A', 'ab', 'a%', 'a_', 'a\\', 'Ü', 'ü', "a'b", 'ba'];
  await site.send(...texts.map((event_name, index) => ({ event_name, locale: index % 2 ? 'en-GB' : null })));
  const rows = texts.map((name, index) => ({ name, locale: index % 2 ? 'en-GB' : null }));
  const condition = fc
    .tuple(
      pick('event_name', 'event_name', 'locale'),
      pick(...MEND_OPERATORS),
      fc.subarray([...texts, '%', '_', 'en-GB', 'gb'], { minLength: 1, maxLength: 2 }),
    )
    .map(([field, operator, values]): any =>
      where(field, operator, ...(operator === 'is_blank' ? [] : values)),
    );
  await fc.assert(
    fc.asyncProperty(fc.array(condition, { minLength: 1, maxLength: 2 }), async (conditions) => {
      const { examples } = await post(site, 'spam/preview', { conditions });
      expect(examples.map(({ event_name }: any) => event_name).sort()).toEqual(
        rows
          .filter(compileConditions(conditions))
          .map(({ name }) => name)
          .sort(),
      );
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('what could never match, or would match more than it says, is refused with its cause', async () => {
  const site = await addSite();
  await add(site, group('/orders/:id'));
  const channel = (...conditions: object[]) => ({ kind: 'channel', conditions, channel: 'x' });
  for (const [path, body, status, detail] of [
    ['rules', group('/orders/:number'), 409, 'has this rule already'],
    ['rules', group('/a/*/b'), 400, 'pattern may have * only as its last segment'],
    ['rules', group('/a?b=1'), 400, 'pattern must be a path, without a query'],
    ['rules', group('/#/a'), 400, 'does not route by fragment'],
    ['rules', group('/a\n/b'), 400, 'pattern must be one line of text'],
    ['rules', group('/a%0A/b'), 400, 'pattern must be one line of text'],
    ['rules', group('a'.repeat(MEND_LIMITS.textLength)), 400, 'pattern must have at most 255 characters'],
    ['spam', { conditions: [where('page', 'is', '/a%20')], keep_out: true }, 400, 'end with a space'],
    ['rules', keep('q, page'), 400, 'name must be the name of one parameter'],
    [
      'rules',
      { ...channel(where('referrer', 'is_blank')), channel: undefined },
      400,
      'channel_group or channel is required',
    ],
    ['rules', channel(), 400, 'conditions must have at least 1 item'],
    ['rules', channel(where('referrer', 'contains')), 400, 'conditions.0.values must have at least 1 item'],
    [
      'rules',
      { kind: 'spam', conditions: [where('referrer', 'is_blank')] },
      400,
      'kind must be one of channel, page_group, parameter',
    ],
    ['preview', {}, 400, 'must have either add or remove'],
    ['spam', { conditions: [where('page', 'is', '/?spam=1')] }, 400, 'has a query that pages do not keep'],
    ['spam', { conditions: [where('page', 'contains', '?')] }, 400, 'conditions.0.values.0'],
    ['spam', { conditions: [where('country', 'is_not', 'Germany')] }, 400, 'must be a two-letter code'],
    ['spam', { conditions: [where('referrer', 'is', 'a.example, b.example')] }, 400, 'must be a host'],
    ['spam', { conditions: [where('page', 'is', '/')], form: '2026-06-10' }, 400, 'cannot be set: form'],
  ] as const) {
    const answer = await site.owner.call('POST', `${site.root}/mend/${path}`, body);
    expect([body, answer.status, answer.body.detail]).toEqual([
      body,
      status,
      expect.stringContaining(detail),
    ]);
  }
  expect(await site.owner.ok('GET', `${site.root}/mend`)).toMatchObject({
    rules: [group('/orders/:id')],
    work: [],
  });
});

test('the limit on rules holds, and spam waits until a changed rule has reached the past', async () => {
  const site = await addSite();
  const rules = Array.from({ length: MEND_LIMITS.rules - 1 }, (_, index) => keep(`p${index}`));
  await product.app.sql('UPDATE projects SET mend_rules = $2 WHERE public_id = $1', [
    site.id,
    JSON.stringify(rules),
  ]);
  const answers = await Promise.all(
    ['a', 'b', 'c'].map((name) => site.owner.call('POST', `${site.root}/mend/rules`, keep(name))),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  await site.settle();

  await product.app.sql(
    `UPDATE replays SET finished_at = NULL, due_at = 'infinity' WHERE project_id = (SELECT id FROM projects WHERE public_id = $1)`,
    [site.id],
  );
  expect(
    await site.owner.call('POST', `${site.root}/mend/spam`, { conditions: [where('page', 'is', '/')] }),
  ).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('still being applied') },
  });
});

test('a preview needs the permission to view analytics, and rules outlast a reset', async () => {
  const site = await addSite();
  const member = await addMember(product.app, site, 'editor', ['manage_settings']);
  expect((await member.call('POST', `${site.root}/mend/preview`, { add: keep('q') })).status).toBe(403);
  const rule = await member.ok('POST', `${site.root}/mend/rules`, keep('q'));
  expect((await site.owner.call('DELETE', `${(await addSite()).root}/mend/rules/${rule.id}`)).status).toBe(
    404,
  );

  await site.owner.ok('POST', `${site.root}/reset`, { confirm: 'example.com' });
  await site.settle();
  await site.send({ path: '/?q=1' });
  expect(await site.by('page')).toEqual({ '/?q=1': 1 });
});
