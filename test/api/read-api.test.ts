import { KeyReads } from '../../services/access/key-reads';
import { ReportsService } from '../../services/reports/reports.service';
import { at } from '../support/client';
import { useProduct } from '../support/fixture';
import { userOf } from '../support/person';
import { printedDuring } from '../support/printed';
import { addMember } from '../support/team';

const product = useProduct();
const makeKey = (site, body = {}) => site.owner.ok('POST', `${site.root}/api-keys`, body);
const bearer = (key) => product.nobody.with({ authorization: `Bearer ${key}` });
const analyticsPath = (params) =>
  `/api/analytics?${new URLSearchParams({ start: '2026-06-10', end: '2026-06-11', ...params })}`;
const analytics = (params) => product.nobody.call('GET', analyticsPath(params));

describe('keys', () => {
  test('the list shows a prefix and never the key', async () => {
    const site = await product.addSite();
    const { key, ...made } = await makeKey(site, { name: ' Reports ', scopes: ['read', 'read'] });
    const keys = await site.owner.ok('GET', `${site.root}/api-keys`);
    expect(keys).toEqual([made, expect.objectContaining({ name: 'API key', scopes: ['read', 'write'] })]);
    expect(made).toMatchObject({
      name: 'Reports',
      scopes: ['read'],
      prefix: key.slice(0, 9),
      last_used_at: null,
      created_by: (await userOf(site.owner)).email,
    });
    expect(JSON.stringify(keys)).not.toContain(key.slice(9));
  });

  test('a use is written down once a minute', async () => {
    const site = await product.addSite();
    const { id, key } = await makeKey(site);
    async function lastUseAfterOneMore(before = undefined) {
      if (before) await product.app.sql('UPDATE api_keys SET last_used_at = $2 WHERE id = $1', [id, before]);
      await bearer(key).ok('GET', site.statsPath('summary'));
      return (await site.owner.ok('GET', `${site.root}/api-keys`))[0].last_used_at;
    }
    expect(await lastUseAfterOneMore()).toEqual(expect.any(String));
    // A time that stays recent, however slowly this runs.
    expect(await lastUseAfterOneMore('2999-01-01T00:00:00.000Z')).toBe('2999-01-01T00:00:00.000Z');
    const old = new Date(Date.now() - 61_000).toISOString();
    expect(Date.parse(await lastUseAfterOneMore(old))).toBeGreaterThan(Date.parse(old));
  });

  test('a key is revoked through its own site only, at once, and on the record', async () => {
    const [site, other] = [await product.addSite(), await product.addSite()];
    const { id, key } = await makeKey(site, { name: 'Shop' });
    const event = { event_name: 'pageview', url: 'https://example.com/' };
    const statuses = async () =>
      [
        await analytics({ token: key }),
        await bearer(key).call('GET', site.statsPath('summary')),
        await bearer(key).call('POST', 'events', { events: [event] }),
      ].map(({ status }) => status);
    for (const path of [`${other.root}/api-keys/${id}`, `${site.root}/api-keys/nonsense`])
      expect((await site.owner.call('DELETE', path)).status).toBe(404);
    expect(await statuses()).toEqual([200, 200, 202]);
    await site.owner.ok('DELETE', `${site.root}/api-keys/${id}`);
    expect(await statuses()).toEqual([401, 401, 401]);

    const entries = await product.app.sql(
      `SELECT summary FROM audit_entries WHERE summary LIKE '%"Shop"%' ORDER BY id`,
    );
    expect(entries.map(({ summary }) => summary)).toEqual([
      'Made the API key "Shop" (read, write)',
      'Revoked the API key "Shop"',
    ]);
  });

  test('a site has 20 keys at most, also when they are made at once', async () => {
    const site = await product.addSite();
    const make = () => site.owner.call('POST', `${site.root}/api-keys`, {});
    await Promise.all(Array.from({ length: 24 }, make));
    const keys = await site.owner.ok('GET', `${site.root}/api-keys`);
    expect(keys).toHaveLength(20);
    expect((await make()).body).toMatchObject({
      status: 409,
      detail: 'A website may have 20 API keys. Revoke one first.',
    });
    await site.owner.ok('DELETE', `${site.root}/api-keys/${keys[0].id}`);
    expect((await make()).status).toBe(201);
  });

  test.each(['view_analytics', 'export_data'])(
    '%s alone is not enough to make a key that reads',
    async (held) => {
      const site = await product.addSite();
      const member = await addMember(product.app, site, 'editor', ['manage_integrations', held]);
      const make = async (scopes) => (await member.call('POST', `${site.root}/api-keys`, { scopes })).status;
      expect([await make(['read']), await make(['write'])]).toEqual([403, 201]);
    },
  );
});

describe('GET /api/analytics', () => {
  let site, token;
  beforeAll(async () => {
    site = await product.addSite({ timezone: 'Asia/Tokyo' });
    token = (await makeKey(site, { scopes: ['read'] })).key;
    await site.send(
      { visitor_id: 'before', timestamp: at('14:59', '2026-06-09') },
      { timestamp: at('15:00', '2026-06-09'), referrer: 'https://news.example.org/' },
      { timestamp: at('14:59', '2026-06-11'), path: '/pricing' },
      { visitor_id: 'b', timestamp: at('03:00', '2026-06-11') },
      { visitor_id: 'after', timestamp: at('15:00', '2026-06-11') },
    );
  });

  test("both dates are included, in the site's zone", async () => {
    const { status, body } = await analytics({ token: ` ${token}\n` });
    expect(status).toBe(200);
    expect(body).toMatchObject({
      website_id: site.id,
      timezone: 'Asia/Tokyo',
      metrics: { visitors: 2, pageviews: 3 },
      timeseries: [
        { date: '2026-06-10T00:00:00+09:00', visitors: 1 },
        { date: '2026-06-11T00:00:00+09:00', visitors: 2 },
      ],
      pages: [
        { value: '/', visitors: 2 },
        { value: '/pricing', visitors: 1 },
      ],
      referrers: [
        { value: null, visitors: 2 },
        { value: 'news.example.org', visitors: 1 },
      ],
      devices: [{ value: 'desktop', visitors: 2 }],
    });
    expect(await bearer(token).ok('GET', analyticsPath({}))).toEqual(body);
  });

  test('it takes a key with the read scope, and no session', async () => {
    const { key } = await makeKey(site, { scopes: ['write'] });
    expect((await analytics({ token: key })).body).toMatchObject({
      status: 403,
      detail: 'The API key lacks the read scope.',
    });
    expect((await analytics({ token: 'ff_unknown' })).status).toBe(401);
    expect((await site.owner.call('GET', analyticsPath({}))).body).toMatchObject({
      status: 401,
      errors: [{ field: 'token' }],
    });
  });

  test.each([
    [{ start: '2026-02-30' }, 'start must be a date such as 2026-06-10.'],
    [{ end: '' }, 'end must be a date such as 2026-06-10.'],
    [{ start: '1969-12-31' }, 'start must lie in the years 1970 to 2199.'],
    [{ end: '2026-06-09' }, 'end must not be before start.'],
    [{ start: '1990-01-01' }, 'granularity gives more than 5000 buckets over this range.'],
  ])('%j is refused', async (params, detail) => {
    expect((await analytics({ token, ...params })).body).toMatchObject({ status: 400, detail });
  });

  test('a token reaches neither the log nor an answer, whatever goes wrong', async () => {
    const failing = jest
      .spyOn(product.app.nest.get(ReportsService), 'summary')
      .mockRejectedValue(new Error('planted'));
    const answers = [];
    const printed = await printedDuring(async () => {
      answers.push(
        await analytics({ token }),
        await bearer(token).call('GET', site.statsPath('summary')),
        await analytics({ token, start: 'never' }),
        await analytics({ token: `${token}x` }),
        await product.nobody.call('GET', `/api/analytic?token=${token}`),
        await product.nobody.call('POST', `/api/analytics?token=${token}`),
        await product.nobody.call('GET', `/api/analytics%zz?token=${token}`),
      );
    }).finally(() => failing.mockRestore());
    expect(answers.map(({ status }) => status)).toEqual([500, 500, 400, 401, 404, 404, 400]);
    expect(printed).toMatch(/GET \/api\/analytics failed[^]*planted/);
    expect(printed + JSON.stringify(answers.map(({ body }) => body))).not.toContain(token);
  });
});

describe('limits', () => {
  const allowance = ({ headers }) =>
    ['limit', 'remaining'].map((name) => Number(headers.get(`x-ratelimit-${name}`)));

  test('both ways of reading share one allowance, which spares sending, other keys and the app', async () => {
    const site = await product.addSite();
    const { id, key } = await makeKey(site);
    // The minute must not run out under a slow test.
    const { own } = product.app.nest.get(KeyReads).perMinute as any;
    own.add(id, 58);
    own.newer.get(id).endsAt += 3_600_000;

    expect(allowance(await analytics({ token: key }))).toEqual([60, 1]);
    expect(allowance(await bearer(key).call('GET', site.statsPath('summary')))).toEqual([60, 0]);
    for (const refused of [
      await analytics({ token: key }),
      await bearer(key).call('GET', site.statsPath('summary')),
    ]) {
      expect(refused.body).toMatchObject({ status: 429, detail: 'An API key may read 60 times a minute.' });
      expect(allowance(refused)).toEqual([60, 0]);
      expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
      expect(refused.headers.get('retry-after')).toBe(refused.headers.get('x-ratelimit-reset'));
    }
    await bearer(key).ok('POST', 'events', {
      events: [{ event_name: 'pageview', url: 'https://example.com/' }],
    });
    expect(allowance(await site.server.call('GET', site.statsPath('summary')))).toEqual([60, 59]);
    await site.stats('summary');
  });
});
