import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Config } from '../../../services/config/config';
import { FunnelReports } from '../../../services/funnels/funnel-reports';
import { GROUP_SIZE } from '../../../services/funnels/visitor-rows';
import { DIMENSION_NAMES } from '../../../shared/catalogue';
import { FUNNEL_LIMITS } from '../../../shared/funnels';
import { at, IPHONE, is, type TestSite } from '../../support/client';
import { useProduct } from '../../support/fixture';

const product = useProduct();
const JUNE = { from: '2026-06-01', to: '2026-06-30' };
const pages = (...paths: string[]) => paths.map((path) => [is('page', path)]);
const ask = (site: TestSite, steps: unknown[], params = {}, report = 'funnel') =>
  site.stats(report, { ...JUNE, steps: JSON.stringify(steps), ...params });
const counts = async (site: TestSite, steps: unknown[], params = {}) =>
  (await ask(site, steps, params)).steps.map(({ visitors }: any) => visitors);

describe('the funnel report', () => {
  test('is all zeros for a site without events', async () => {
    const site = await product.addSite();
    expect(await ask(site, pages('/a', '/b'), { split: 'device' })).toMatchObject({
      steps: [{ visitors: 0 }, { visitors: 0, conversion_rate: 0, median_seconds: null, revenue: 0 }],
      split: { rows: [], total_rows: 0 },
    });
    expect(await ask(site, pages('/a', '/b'), { step: 1 }, 'funnel/visitors')).toMatchObject({
      visitors: [],
      total: 0,
    });
  });

  test('lets a later start succeed where the first ran out of time, and orders one instant by event id', async () => {
    const site = await product.addSite();
    await site.send(
      { path: '/a', timestamp: at('12:00', '2026-06-01') },
      { path: '/b', timestamp: at('12:01', '2026-06-01') },
      { path: '/a', timestamp: at('12:00', '2026-06-05') },
      { path: '/b', timestamp: at('13:00', '2026-06-05') },
      { path: '/c', timestamp: at('12:00', '2026-06-06') },
      { visitor_id: 'b', path: '/a', event_id: 'x9' },
      { visitor_id: 'b', path: '/b', event_id: 'x10' },
    );
    const steps = pages('https://example.com/a/', 'b', '/c');
    expect(await ask(site, steps, { window: 1 })).toMatchObject({
      conversion_rate: 50,
      median_seconds: 86_400,
      steps: [
        { visitors: 2, dropped: 1, drop_off_rate: 50 },
        { visitors: 1, median_seconds: 3600 },
        { visitors: 1, dropped: 0 },
      ],
    });
    expect(await counts(site, steps, { window: 'visit' })).toEqual([2, 1, 0]);
    expect(await counts(site, pages('/b', '/a'), { from: '2026-06-10' })).toEqual([1, 1]);
    expect(await counts(site, pages('/a', '/a'))).toEqual([2, 1]);
    expect(await ask(site, steps, { from: '2026-06-11' })).toMatchObject({
      steps: [{ visitors: 0 }, {}, {}],
    });
  });

  test('takes a sale as a payment but not a refund, and lists the visitors of a step', async () => {
    const site = await product.addSite();
    await site.send(
      { path: '/a?utm_source=news', user_agent: IPHONE },
      { visitor_id: 'b', path: '/a', timestamp: at('13:00') },
    );
    const sale = { transaction_id: 't', footfall_visitor_id: 'a' };
    await site.pay(
      { ...sale, amount: 49.5 },
      { ...sale, amount: 10, refunded: true, timestamp: at('21:00') },
    );
    const steps = [...pages('/a'), { payment: true }, { payment: true }];
    expect((await ask(site, steps)).steps).toMatchObject([
      { visitors: 2, revenue: 39.5 },
      { visitors: 1, revenue: 39.5 },
      { visitors: 0, revenue: 0 },
    ]);
    const list = (params: object) => ask(site, steps, { step: 1, ...params }, 'funnel/visitors');
    expect(await list({})).toMatchObject({ total: 1, visitors: [{ visitor_id: 'b', channel: null }] });
    expect(await list({ outcome: 'reached', limit: 1 })).toMatchObject({
      total: 2,
      visitors: [{ visitor_id: 'a', steps_taken: 2, revenue: 39.5, channel: 'news', device: 'mobile' }],
    });
    expect(await list({ outcome: 'reached', split: 'channel' })).toMatchObject({
      visitors: [{ visitor_id: 'b' }],
    });
    expect(await list({ split: 'channel', value: 'news' })).toMatchObject({ total: 0 });
  });

  test('compares variants with the control, and splits by every kind of dimension', async () => {
    const site = await product.addSite();
    await site.goal('Signed up', 'event_name', 'is', 'signup');
    await site.goal('Stayed', 'duration', 'is', '', { conditions: { min_seconds: 30 } });
    const variant = (name: string, size: number, converted: number) =>
      Array.from({ length: size }, (_, index) => `${name}${index}`).flatMap((visitor_id, index) => [
        { visitor_id, path: `/a/${index}` },
        { visitor_id, event_name: 'experiment', properties: { variant: name }, timestamp: at('12:00:01') },
        ...(index < converted ? [{ visitor_id, event_name: 'signup', timestamp: at('12:01') }] : []),
      ]);
    await site.send(...variant('control', 40, 8), ...variant('bold', 60, 36), ...variant("it's", 30, 7));
    const steps = [[is('event_name', 'pageview')], [is('goal', 'Signed up')]];
    const split = async (params: object, asked: unknown[] = steps) => (await ask(site, asked, params)).split;

    expect((await split({ split: 'property:variant' })).rows).toMatchObject([
      { value: 'bold', conversion_rate: 60, difference: { points: 40, verdict: 'better' } },
      { value: 'control', conversion_rate: 20, difference: null },
      { value: "it's", difference: { verdict: 'unclear' } },
    ]);
    const { rows } = await split({ split: 'property:variant', baseline: 'bold' });
    expect(rows.map(({ difference }: any) => difference?.verdict)).toEqual([undefined, 'worse', 'worse']);

    const byPage = await split({ split: 'page', baseline: '/a/59' });
    expect([byPage.total_rows, byPage.rows.length]).toEqual([60, FUNNEL_LIMITS.splitRows]);
    expect(byPage.rows.at(-1)).toMatchObject({ value: '/a/59', difference: null });
    expect((await split({ split: 'goal' })).rows).toMatchObject([{ value: null }, { value: 'Signed up' }]);
    for (const dimension of ['goal', 'event_name', 'country', 'visitor_type']) {
      const late = [[is('goal', 'Stayed')], { payment: true }];
      expect((await split({ split: dimension }, late)).rows).toMatchObject([
        { steps: [{ visitors: 51 }, {}] },
      ]);
    }
  });

  test('takes every kind of goal and operator as a step, under a filter and with any dimension as its split', async () => {
    const site = await product.addSite();
    const { id } = await site.goal('Priced', 'page_url', 'is', '/pricing');
    await site.goal('Stayed', 'duration', 'is', '', { conditions: { min_seconds: 90 } });
    await site.send(
      { path: '/Caf%C3%A9/', timestamp: at('12:00') },
      { path: '/pricing', timestamp: at('12:01') },
      { event_name: 'buy', timestamp: at('12:02'), properties: { revenue: 20, 'a/b': 1, gift: true } },
      { visitor_id: 'b', path: '/Café' },
    );
    const where = (dimension: string, operator: string, value: string) => ({
      dimension,
      operator,
      values: [value],
    });
    const steps = [
      [where('page', 'contains', 'CAFÉ')],
      [is('goal', id)],
      [where('goal', 'regex', '^Stay')],
      [is('property:a/b', '1'), is('property:gift', 'true'), where('property:plan', 'is_not', 'free')],
      { payment: true },
    ];
    const params = { window: 'visit', order: 'strict', filters: [is('device', 'desktop')], goals: id };
    expect(await counts(site, steps, params)).toEqual([2, 1, 1, 1, 1]);
    for (const split of DIMENSION_NAMES) {
      const { rows } = (await ask(site, steps.slice(3), { split })).split;
      expect({ split, rows }).toMatchObject({ split, rows: [{ steps: [{ visitors: 1 }, { revenue: 20 }] }] });
    }
    await site.owner.ok('DELETE', `${site.root}/goals/${id}`);
    expect(await counts(site, steps)).toEqual([2, 0, 0, 0, 0]);
  });

  test('suggests the funnels that funnel_step events spell out', async () => {
    const site = await product.addSite();
    const step = (visitor_id: string, minute: number, properties: object) => ({
      visitor_id,
      event_name: 'funnel_step',
      timestamp: at(`12:0${minute}`),
      properties,
    });
    await site.send(
      step('a', 0, { funnel: 'checkout', step: 2, step_name: 'Cart' }),
      step('a', 1, { funnel: 'checkout', step: 10 }),
      step('b', 0, { funnel: 'checkout', step: '2', step_name: 'Cart' }),
      step('a', 2, { funnel: 'tour', step_name: 'Start' }),
      step('a', 3, { funnel: 'tour', step_name: 'End' }),
      step('a', 4, { funnel: 'lonely', step: 1 }),
    );
    const { suggestions } = await site.stats('funnel/suggestions');
    expect(suggestions).toMatchObject([
      { name: 'checkout', visitors: 2, steps: [{ name: 'Cart' }, { name: 'Step 10' }] },
      { name: 'tour', steps: [{ name: 'Start' }, { name: 'End' }] },
    ]);
    expect(await counts(site, suggestions[0].steps)).toEqual([2, 1]);
    expect(await counts(site, suggestions[1].steps)).toEqual([1, 1]);
  });

  test('gives the same figures when memory holds only a few visitors at once', async () => {
    const site = await product.addSite();
    const views = (visitor: number) =>
      ['/a', '/b', '/c']
        .slice(0, 1 + (visitor % 3))
        .map((path, minute) => ({ visitor_id: `v${visitor}`, path, timestamp: at(`10:0${minute}`) }));
    await site.send(...Array.from({ length: 9 }, (_, visitor) => views(visitor)).flat());
    const tight = jest.replaceProperty(product.app.nest.get(FunnelReports), 'walkBytes', 100);
    expect(await counts(site, pages('/a', '/b', '/c')).finally(() => tight.restore())).toEqual([9, 6, 3]);
  });

  test('counts the steps and money of visitors on both sides of a group’s edge', async () => {
    const site = await product.addSite();
    await site.send({ visitor_id: 'first', path: '/a' });
    await product.app.sql(
      'UPDATE log_heads SET visitors = $2 WHERE project_id = (SELECT id FROM projects WHERE public_id = $1)',
      [site.id, GROUP_SIZE - 2],
    );
    for (const [visitor_id, amount] of Object.entries({ before: 3, after: 40 })) {
      await site.send(
        { visitor_id, path: '/a', timestamp: at('10:00') },
        { visitor_id, path: '/b', timestamp: at('10:01') },
      );
      await site.pay({ amount, transaction_id: visitor_id, footfall_visitor_id: visitor_id });
    }
    const numbers = await product.app.sql(`SELECT number FROM visitors WHERE visitor_id = 'after'`);
    expect(numbers).toEqual([{ number: GROUP_SIZE }]);
    expect((await ask(site, pages('/a', '/b'))).steps).toMatchObject([
      { visitors: 3, revenue: 43 },
      { visitors: 2, revenue: 43 },
    ]);
  });

  test('replaces cache files of an older layout', async () => {
    const site = await product.addSite();
    await site.send({ path: '/a' });
    const folder = join(product.app.nest.get(Config).dataDir, 'parquet', site.id);
    await mkdir(join(folder, '2026-06.v2'), { recursive: true });
    await writeFile(join(folder, '2026-06.v2', 'manifest.json'), '{}');
    expect(await counts(site, pages('/a', '/b'))).toEqual([1, 0]);
    expect(await readdir(folder)).not.toContain('2026-06.v2');
  });
});

test('the reports name the field that they refuse', async () => {
  const site = await product.addSite();
  const two = JSON.stringify(pages('/a', '/b'));
  const refusals: [string, object, string][] = [
    ['funnel', {}, 'steps is required'],
    ['funnel', { steps: '[[' }, 'steps is not valid JSON'],
    ['funnel', { steps: JSON.stringify(pages('/a')) }, 'steps must have at least 2 items'],
    ['funnel', { steps: JSON.stringify(pages(...'abcdefghi')) }, 'steps must have at most 8 items'],
    ['funnel', { steps: '[[],{"payment":true}]' }, 'steps.0 must have a filter, or be a payment'],
    [
      'funnel',
      { steps: JSON.stringify([[is('colour', 'red')], ...pages('/')]) },
      'steps.0.filters.0.dimension must be',
    ],
    ['funnel', { steps: two, window: '1.5' }, 'window must be visit, range, or a whole number of days'],
    ['funnel/visitors', { steps: two, step: 3 }, 'step must be the number of one of the steps'],
    ['paths', { after: 6 }, 'after must be at most 5'],
    ['retention', { from: '2020-01-01', to: '2024-01-01' }, 'period gives more than 60 cohorts'],
  ];
  for (const [report, params, detail] of refusals) {
    expect(await site.owner.call('GET', site.statsPath(report, params))).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(detail) },
    });
  }
});

describe('saved funnels', () => {
  const funnel = { name: ' Checkout ', steps: [...pages('/a'), { name: 'Paid', payment: true }] };

  test('are added, changed and deleted, on their own site only', async () => {
    const [{ owner, root }, other] = [await product.addSite(), await product.addSite()];
    const made = await owner.ok('POST', `${root}/funnels`, { ...funnel, window: 14 });
    expect(made).toMatchObject({
      name: 'Checkout',
      order: 'loose',
      steps: [
        { name: '', payment: false, filters: [is('page', '/a')] },
        { name: 'Paid', payment: true, filters: [] },
      ],
    });
    const changed = await owner.ok('PATCH', `${root}/funnels/${made.id}`, { order: 'strict' });
    expect(changed).toMatchObject({ name: 'Checkout', steps: made.steps, order: 'strict', window: 14 });
    expect(await owner.ok('GET', `${root}/funnels`)).toEqual({ funnels: [changed] });

    expect((await owner.call('POST', `${root}/funnels`, { ...funnel, name: 'CHECKOUT' })).status).toBe(409);
    const long = { name: 'Long', steps: pages('/a', `/${'b'.repeat(FUNNEL_LIMITS.stepsLength)}`) };
    expect((await owner.call('POST', `${root}/funnels`, long)).body.detail).toContain('steps must fit in');
    expect((await owner.call('DELETE', `${other.root}/funnels/${made.id}`)).status).toBe(404);
    await owner.ok('DELETE', `${root}/funnels/${made.id}`);
    expect(await owner.ok('GET', `${root}/funnels`)).toEqual({ funnels: [] });
  });

  test('stop at the limit, also when they are added at once', async () => {
    const { owner, root, id } = await product.addSite();
    await product.app.sql(
      `INSERT INTO funnels (project_id, name, definition)
       SELECT id, n, '{}' FROM projects, generate_series(2, $2) n WHERE public_id = $1`,
      [id, FUNNEL_LIMITS.perSite],
    );
    const answers = await Promise.all(
      ['x', 'y', 'z'].map((name) => owner.call('POST', `${root}/funnels`, { ...funnel, name })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  });
});
