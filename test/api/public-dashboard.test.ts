import { ReportsService } from '../../services/reports/reports.service';
import { LINK_LIMITS } from '../../services/sharing/link-gate';
import { MOST_WAITING } from '../../services/sharing/public-reports';
import { EXPECTS_REVENUE, PUBLIC_DIMENSIONS, UNLOCK_HEADER } from '../../shared/public-dashboard';
import { at, is, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { addMember } from '../support/team';

const product = useProduct({ trustProxy: 1 });

let viewers = 0;
/** Each has an address of its own, so no test uses up another's limits. */
const newViewer = () => product.nobody.with({ 'x-forwarded-for': `203.0.113.${++viewers}` });
const rootOf = ({ url }: { url: string }) => new URL(url).pathname.slice(1);
const settingsOf = (site: TestSite) => `${site.root}/public-dashboard`;

async function share(site: TestSite, settings: object = {}) {
  const root = rootOf(await site.owner.ok('PATCH', settingsOf(site), { enabled: true, ...settings }));
  const viewer = newViewer();
  const ask = (report: string, params?: object) =>
    viewer.call('GET', site.statsPath(report, params).replace(site.root, root));
  return { root, viewer, ask };
}

/** A visitor of the day, and one of the day before. With `sells`, both pay on the day. */
async function shop(sells: boolean) {
  const site = await product.addSite();
  await site.goal('Signed up', 'event_name', 'is', 'signup', { description: 'Private words' });
  await site.send(
    { path: '/pricing', referrer: 'https://news.example/' },
    {
      event_name: 'signup',
      timestamp: at('12:01'),
      properties: { user_id: 'user-7', ...(sells && { goal_value: 31 }) },
    },
    {
      visitor_id: 'b',
      path: '/old',
      referrer: 'https://blog.example/',
      timestamp: at('12:00', '2026-06-09'),
    },
  );
  if (sells)
    await site.pay(
      { transaction_id: '1', amount: 49, footfall_visitor_id: 'a' },
      { transaction_id: '2', amount: 20, footfall_visitor_id: 'b' },
      { transaction_id: '3', amount: 5 },
    );
  return site;
}

test('without revenue, a site that sells answers exactly like one that does not', async () => {
  const [rich, poor] = [await share(await shop(true)), await share(await shop(false))];
  const questions: [string, object][] = [
    ['summary', {}],
    ['timeseries', { granularity: 'hourly' }],
    ['breakdown', { dimension: 'referrer', search: 'blog' }],
    ['breakdown', { dimension: 'page', sort: 'pageviews', order: 'asc', limit: 1 }],
    ...PUBLIC_DIMENSIONS.map((dimension): [string, object] => ['breakdown', { dimension }]),
  ];
  // The second is answered by the other engine.
  for (const filters of [[], [is('device', 'desktop')]]) {
    for (const [report, params] of questions) {
      const [one, other] = await Promise.all(
        [rich, poor].map(({ ask }) => ask(report, { ...params, filters })),
      );
      expect(one!.status).toBe(200);
      expect([params, filters, one!.body]).toEqual([params, filters, other!.body]);
      expect(JSON.stringify(one!.body)).not.toMatch(/revenue|goal_value|user-7/);
    }
  }
  expect((await rich.ask('summary')).body.metrics).toMatchObject({
    visitors: 1,
    pageviews: 1,
    conversions: 1,
  });
  expect((await rich.ask('breakdown', { dimension: 'page', sort: 'revenue' })).body).toMatchObject({
    status: 403,
    errors: [{ field: 'sort' }],
  });
  for (const report of ['summary', 'timeseries', 'breakdown'])
    expect((await rich.ask(report, { dimension: 'page', [EXPECTS_REVENUE]: 'true' })).status).toBe(403);
});

test('with revenue it shows money, and still nothing of a single visitor', async () => {
  const site = await shop(true);
  const { root, viewer, ask } = await share(site, { show_revenue: true });
  expect((await ask('summary')).body).toMatchObject({ metrics: { revenue: 74 }, unattributed_revenue: 5 });
  const byReferrer = { dimension: 'referrer', sort: 'revenue' };
  expect((await ask('breakdown', byReferrer)).body.rows).toEqual(
    (await site.stats('breakdown', byReferrer)).rows,
  );
  expect((await ask('breakdown', { dimension: 'goal' })).body.rows).toMatchObject([{ goal_value: 31 }]);

  for (const dimension of ['property:user_id', 'property:revenue', 'exit_link']) {
    expect((await ask('breakdown', { dimension })).status).toBe(403);
    for (const report of ['summary', 'timeseries', 'breakdown']) {
      const { body } = await ask(report, {
        dimension: 'page',
        filters: [is('page', '/'), is(dimension, 'user-7')],
      });
      expect(body).toMatchObject({ status: 403, errors: [{ field: 'filters.1.dimension' }] });
    }
  }
  for (const path of [
    'events',
    'events/timeline',
    'notes',
    'segments',
    'pipeline',
    'stats/properties',
    'stats/live/pages',
  ])
    expect([path, (await viewer.call('GET', `${root}/${path}`)).status]).toEqual([path, 404]);
  expect((await ask('summary', { from: at('12:00:20'), to: at('12:00:21') })).body.metrics.pageviews).toBe(1);

  expect((await viewer.ok('GET', `${root}/goals`)).goals).toEqual([
    { id: expect.any(String), name: 'Signed up', is_active: true },
  ]);
  expect(Object.keys(await viewer.ok('GET', root)).sort()).toEqual([
    'color_scheme',
    'is_demo',
    'name',
    'primary_kpi',
    'show_revenue',
    'timezone',
  ]);
});

test('only the owner shows revenue, and only someone who sees the figures shares them', async () => {
  const site = await product.addSite();
  const path = settingsOf(site);
  const admin = await addMember(product.app, site, 'admin');
  const blind = await addMember(product.app, site, 'editor', ['manage_websites']);
  expect(await admin.ok('GET', path)).toEqual({
    enabled: false,
    url: null,
    show_revenue: false,
    has_password: false,
  });
  expect((await admin.call('PATCH', path, { show_revenue: true })).status).toBe(403);
  expect((await blind.call('PATCH', path, { enabled: true })).status).toBe(403);

  await share(site, { show_revenue: true });
  expect(await blind.ok('POST', `${path}/regenerate`)).toMatchObject({ enabled: true, url: null });
  expect(await admin.ok('PATCH', path, { show_revenue: false })).toMatchObject({
    show_revenue: false,
    url: expect.stringMatching(/\/public\/pub_\w{40}$/),
  });
});

test('only the owner opens a dashboard with revenue to more people', async () => {
  const site = await product.addSite();
  const admin = await addMember(product.app, site, 'admin');
  const change = async (settings: object) => (await admin.call('PATCH', settingsOf(site), settings)).status;
  await share(site, { show_revenue: true, password: 'open sesame' });
  expect(await change({ password: null })).toBe(403);
  expect(await change({ password: 'another one' })).toBe(200);
  expect(await change({ enabled: false })).toBe(200);
  expect(await change({ enabled: true })).toBe(403);
  expect(await admin.ok('GET', settingsOf(site))).toMatchObject({ enabled: false, has_password: true });
  expect(await change({ enabled: true, password: null, show_revenue: false })).toBe(200);
});

test('filtered public reports take turns, hold no other report back, and queue only so far', async () => {
  const site = await product.addSite();
  const { ask } = await share(site);
  const filters = [is('device', 'desktop')];
  const reports = product.app.nest.get(ReportsService);
  const summary = reports.summary.bind(reports);
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const held = jest.spyOn(reports, 'summary').mockImplementation(async (...args) => {
    await released;
    return summary(...args);
  });
  // One runs, the queue fills, and the last is refused.
  const answers = Array.from({ length: MOST_WAITING + 2 }, () => ask('summary', { filters }));
  try {
    expect((await Promise.race(answers)).status).toBe(503);
    expect(held).toHaveBeenCalledTimes(1);
    expect((await ask('timeseries')).status).toBe(200);
    expect((await site.stats('timeseries', { filters })).rows).toHaveLength(1);
  } finally {
    release();
    held.mockRestore();
  }
  expect((await Promise.all(answers)).filter(({ status }) => status === 200)).toHaveLength(MOST_WAITING + 1);
});

test('a link dies when it is turned off or regenerated', async () => {
  const site = await product.addSite();
  const { root, viewer } = await share(site);
  const statusOf = async (path: string) => (await viewer.call('GET', path)).status;
  expect(await site.owner.ok('PATCH', settingsOf(site), { enabled: false })).toMatchObject({ url: null });
  expect(await statusOf(root)).toBe(404);
  await share(site);
  expect(await statusOf(root)).toBe(200);
  const next = rootOf(await site.owner.ok('POST', `${settingsOf(site)}/regenerate`));
  expect([await statusOf(root), await statusOf(next), await statusOf('public/pub_%00')]).toEqual([
    404, 200, 404,
  ]);

  const { entries } = await site.owner.ok('GET', `${site.root}/audit-log?limit=4`);
  expect(entries.map(({ action }: any) => action.split('.')[1])).toEqual([
    'regenerated',
    'enabled',
    'disabled',
    'enabled',
  ]);
});

test('a password closes every report, and an unlock ends with its password or its token', async () => {
  const site = await product.addSite();
  const { root, viewer } = await share(site, { password: 'open sesame' });
  const reads = product.app.routes.filter((route) => route.startsWith('GET /api/v1/public/'));
  expect(reads).toHaveLength(7);
  for (const route of reads)
    expect((await viewer.call('GET', route.replace('GET /api/v1/public/:token', root))).status).toBe(401);

  const unlocked = async (password: string) =>
    viewer.with({ [UNLOCK_HEADER]: (await viewer.ok('POST', `${root}/unlock`, { password })).unlock });
  const first = await unlocked('open sesame ');
  expect((await first.call('GET', root)).status).toBe(200);
  await share(site, { password: 'another one' });
  expect((await first.call('GET', root)).status).toBe(401);

  const second = await unlocked('another one');
  const next = rootOf(await site.owner.ok('POST', `${settingsOf(site)}/regenerate`));
  expect((await second.call('GET', next)).status).toBe(401);
  await share(site, { password: null });
  expect((await viewer.call('GET', next)).status).toBe(200);
});

test('guesses and reads are limited for each address', async () => {
  const { root, viewer } = await share(await product.addSite(), { password: 'open sesame' });
  const refusedOf = async (count: number, send: () => Promise<{ status: number }>) =>
    (await Promise.all(Array.from({ length: count }, send))).filter(({ status }) => status === 429).length;
  const guess = (password: string) => viewer.call('POST', `${root}/unlock`, { password });
  expect(await refusedOf(LINK_LIMITS.guessesPerAddressQuarter + 2, () => guess('wrong'))).toBe(2);
  expect((await guess('open sesame')).status).toBe(429);
  expect((await newViewer().call('POST', `${root}/unlock`, { password: 'open sesame' })).status).toBe(200);

  const reader = newViewer();
  expect(
    await refusedOf(LINK_LIMITS.readsPerAddressMinute + 1, () => reader.call('GET', 'public/pub_none')),
  ).toBe(1);
});
