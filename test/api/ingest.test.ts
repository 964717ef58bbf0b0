import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { Queues } from '../../services/queue/queues';
import { aroundNow, at, CHROME, IPHONE, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const many = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, index]));
const longUrl = (length: number) => 'https://example.com/'.padEnd(length, 'x');

describe('ingest', () => {
  const product = useProduct({ trustProxy: ['loopback'], collectPerMinute: 200 });
  let site: TestSite;
  beforeEach(async () => (site = await product.addSite()));

  test('a beacon counts once, at the time, with the address and with the user agent that the server saw', async () => {
    const forged = { event_id: 'one', timestamp: at('12:00'), ip: '1.1.1.1', user_agent: CHROME };
    const headers = { 'user-agent': IPHONE, 'x-forwarded-for': '81.2.69.160', origin: 'https://example.com' };
    const answer = await site.beacon(forged, headers);
    expect([answer.status, answer.headers.get('access-control-allow-origin')]).toEqual([202, '*']);
    expect(answer.headers.get('set-cookie')).toBeNull();
    await site.beacon(forged, { ...headers, 'content-type': 'application/json' });
    await site.settle();

    expect(await site.metrics(aroundNow())).toMatchObject({ pageviews: 1, live_visitors: 1 });
    expect(await site.by('country', 'visitors', aroundNow())).toEqual({ GB: 1 });
    expect(await site.by('device', 'visitors', aroundNow())).toEqual({ mobile: 1 });
  });

  test('a page may ask before it posts JSON', async () => {
    const { status, headers } = await product.nobody.call('OPTIONS', 'collect');
    expect([status, headers.get('access-control-allow-headers')]).toEqual([204, 'content-type']);
  });

  test('without an id, a visitor is their address and user agent', async () => {
    const senders = [
      ['192.0.2.1', CHROME],
      ['192.0.2.1', CHROME],
      ['192.0.2.2', CHROME],
      ['192.0.2.1', IPHONE],
    ];
    for (const [address, agent] of senders)
      await site.beacon({}, { 'x-forwarded-for': address!, 'user-agent': agent! });
    await site.settle();
    expect(await site.metrics(aroundNow())).toMatchObject({ pageviews: 4, visitors: 3 });
  });

  test.each([
    ['https://example.com/', 202],
    ['https://app.EXAMPLE.com.:8443/', 202],
    ['https://xn--e1afmkfd.xn--p1ai/', 202],
    ['https://notexample.com/', 403],
    ['https://example.com.elsewhere.example/', 403],
    ['https://example.com@elsewhere.example/', 403],
    ['http://localhost:5173/', 403],
  ])(
    'a site added as www.example.com, with пример.рф, answers a beacon from %s with %i',
    async (url, status) => {
      const own = await product.addSite({ name: 'www.example.com', additional_domains: ['пример.рф'] });
      expect((await own.beacon({ url })).status).toBe(status);
    },
  );

  test('allowing localhost takes effect at once', async () => {
    const urls = [
      'http://localhost:5173/',
      'http://127.0.0.1/',
      'http://[::1]:8080/',
      'http://shop.localhost/',
    ];
    const statuses = () => Promise.all(urls.map(async (url) => (await site.beacon({ url })).status));
    expect(await statuses()).toEqual([403, 403, 403, 403]);
    await site.owner.ok('PATCH', site.root, { allow_localhost: true });
    expect(await statuses()).toEqual([202, 202, 202, 202]);
  });

  test.each([
    ['an unknown site', { website_id: randomUUID() }, 404, 'website_id names no known site.'],
    ['a malformed site id', { website_id: 'abc' }, 404, 'website_id names no known site.'],
    ['no name', { event_name: undefined }, 400, 'event_name is required.'],
    ['a long name', { event_name: 'x'.repeat(101) }, 400, 'event_name must have at most 100 characters.'],
    ['a path for a URL', { url: '/pricing' }, 400, 'url must be a full http or https URL.'],
    ['a long URL', { url: longUrl(8193) }, 400, 'url must have at most 8192 characters.'],
    ['51 properties', { properties: many(51) }, 400, 'properties must be at most 50.'],
    [
      'large properties',
      { properties: { a: 'é'.repeat(5200) } },
      400,
      'properties must take at most 10240 bytes as JSON.',
    ],
    ['a list of properties', { properties: [1] }, 400, 'properties must be an object.'],
    [
      'revenue as text',
      { properties: { revenue: '5' } },
      400,
      'properties.revenue must be a number, not a string.',
    ],
    [
      'a made-up currency',
      { properties: { revenue: 5, currency: '$' } },
      400,
      'properties.currency must be an ISO 4217 code, such as USD.',
    ],
    ['a huge body', { page_title: 'x'.repeat(70_000) }, 413, 'The body is larger than 65536 bytes.'],
  ])('a beacon with %s is refused, readably for the page', async (_name, event, status, detail) => {
    const answer = await site.beacon(event);
    expect(answer.body).toMatchObject({ status, detail });
    expect(answer.headers.get('access-control-allow-origin')).toBe('*');
  });

  test.each([
    '{"website_id":',
    '',
    'null',
    '[]',
    `{"properties":${'['.repeat(20_000)}${']'.repeat(20_000)}}`,
  ])('broken body %# is a 400', async (body) => {
    expect((await product.nobody.call('POST', 'collect', body)).status).toBe(400);
  });

  test('what is just within the limits is taken', async () => {
    await site.send(
      { url: longUrl(8192), event_id: 'é'.repeat(512), visitor_id: '語'.repeat(512) },
      { event_name: 'x'.repeat(100), properties: many(50), timestamp: '2000-01-01T00:00:00Z' },
    );
    expect(await site.metrics({ from: '2000-01-01' })).toMatchObject({ events_count: 2, pageviews: 1 });
  });

  test('a visitor may send 60 events a minute, and pings besides', async () => {
    const send = (event: object) =>
      site.beacon({ visitor_id: 'busy', ...event }, { 'x-forwarded-for': '192.0.2.7' });
    const answers = await Promise.all(Array.from({ length: 61 }, () => send({})));
    expect(answers.filter(({ status }) => status === 429).map(({ body }) => body.detail)).toEqual([
      'A visitor may send 60 events a minute.',
    ]);
    expect((await send({ type: 'engagement' })).status).toBe(202);
    expect((await send({ visitor_id: 'calm' })).status).toBe(202);
  });

  test('an address has a limit too, which an IPv6 network shares', async () => {
    const send = (index: number) =>
      site.beacon({ visitor_id: `v${index}` }, { 'x-forwarded-for': `2001:db8::${index}` });
    const answers = await Promise.all(Array.from({ length: 201 }, (_, index) => send(index)));
    expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
    await site.settle();
    expect((await site.metrics(aroundNow())).pageviews).toBe(200);
  });

  test('one bad event spoils no other', async () => {
    const soon = new Date(Date.now() + 10 * 60_000).toISOString();
    const times = ['1999-12-31T23:59:59Z', soon, '2026-02-30T12:00:00Z', '2026-06-10T12:00:00', '10/06/2026'];
    const answer = await site.post([{}, ...times.map((timestamp) => ({ timestamp })), { ip: 'here' }, {}]);
    expect(answer.accepted).toBe(2);
    expect(answer.rejected.map(({ index, reason }: any) => `${index} ${reason.slice(0, 20)}`)).toEqual([
      '1 timestamp must lie b',
      '2 timestamp must lie b',
      '3 timestamp must be RF',
      '4 timestamp must be RF',
      '5 timestamp must be RF',
      '6 ip must be an IPv4 o',
    ]);
    expect(await site.server.ok('POST', 'events', { events: [null] })).toEqual({
      accepted: 0,
      rejected: [{ index: 0, reason: 'event must be an object.' }],
    });
    const tooMany = await site.server.call('POST', 'events', { events: Array(1001).fill({}) });
    expect(tooMany.body.detail).toBe('events must have at most 1000 items.');
  });

  test('times, ids and empty fields are read as programs write them', async () => {
    const noon = Date.parse(at('12:00'));
    const times = [
      noon,
      noon / 1000,
      '2026-06-10 12:00:00+00',
      '2026-06-10T17:30:00.000400+05:30',
      '2026-06-10t12:00z',
    ];
    await site.send(
      ...times.map((timestamp) => ({ timestamp, visitor_id: 7, referrer: null, ip: '', properties: null })),
      {
        visitor_id: '7',
      },
    );
    const withMark = `\ufeff${JSON.stringify({ events: [] })}\r\n`;
    expect((await site.server.call('POST', 'events', withMark)).status).toBe(202);
    expect(await site.metrics()).toMatchObject({ pageviews: 6, visitors: 1, session_time: 0 });
  });

  test('awkward text survives, in both engines', async () => {
    const names = ['tab\there', 'back\\slash\\N', 'line\r\nbreak', `"quo,te'`, '\\.', '😀'];
    await site.send(
      {},
      ...[...names, 'nul\0', 'half\ud800'].map((name) => ({
        event_name: name,
        properties: { [name]: name },
      })),
    );
    const expected = Object.fromEntries(
      ['pageview', ...names, 'nul\ufffd', 'half\ufffd'].map((name) => [name, 1]),
    );
    const filters = [{ dimension: 'device', operator: 'is', values: ['desktop'] }];
    expect(await site.by('event_name')).toEqual(expected);
    expect(await site.by('event_name', 'visitors', { filters })).toEqual(expected);
    for (const name of names) expect(await site.by(`property:${name}`)).toEqual({ [name]: 1 });
  });

  test('fields are read as other languages write them', async () => {
    await site.send(
      {
        properties: [],
        page_title: 404,
        timestamp: String(Date.parse(at('12:00')) / 1000),
        ip: '81.2.69.160, 10.0.0.1',
      },
      { visitor_id: 'b', ip: '81.2.69.160:51234' },
      {
        visitor_id: 'c',
        ip: 'unknown',
        event_name: 'pageview',
        properties: { path: 'C:\\u0000', pair: '😀' },
      },
    );
    expect(await site.by('country')).toEqual({ GB: 2, null: 1 });
    expect(await site.by('property:path')).toEqual({ 'C:\\u0000': 1 });
  });

  test('events with no id and the same time keep the order in which they were sent', async () => {
    const pair = (number: number) =>
      ['/first', '/second'].map((path) => ({ visitor_id: `v${number}`, path }));
    await site.send(...Array.from({ length: 50 }, (_, number) => pair(number)).flat());
    expect(await site.by('entry_page')).toEqual({ '/first': 50 });
  });

  test('the longest ids and values stall nothing', async () => {
    const noise = (seed: number) =>
      String.fromCharCode(
        ...Array.from({ length: 512 }, (_, n) => 0x4e00 + (((n + seed) ** 3 * 7919) % 20_000)),
      );
    const properties = { revenue: 1, customer_id: noise(3), email_hash: noise(4).repeat(3) };
    await site.send({
      event_id: noise(1),
      visitor_id: noise(2),
      properties,
      path: `/${'p'.repeat(4000)}?ref=${'r'.repeat(4000)}`,
    });
    expect([await site.metrics(), await site.pipeline()]).toMatchObject([{ revenue: 1 }, { failed: 0 }]);
    expect([await site.by('page'), await site.by('channel')]).toEqual([
      { [`/${'p'.repeat(2047)}`]: 1 },
      { ['r'.repeat(255)]: 1 },
    ]);
  });

  test('a batch without a key is refused before it is parsed', async () => {
    expect((await product.nobody.call('POST', 'events', '{broken')).status).toBe(401);
  });

  test('a beacon counts when its connection is reset right after it', async () => {
    const body = JSON.stringify({ website_id: site.id, event_name: 'pageview', url: 'https://example.com/' });
    const socket = connect(Number(new URL(product.app.url).port), '127.0.0.1');
    await once(socket, 'connect');
    await site.pipeline();
    socket.write(
      `POST /api/v1/collect HTTP/1.1\r\nHost: x\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
      () => socket.resetAndDestroy(),
    );
    await until(
      async () => (await site.metrics(aroundNow())).pageviews === 1,
      () => site.pipeline(),
    );
  });

  test('bots are accepted, then dropped and counted once', async () => {
    const bot = { event_id: 'b', user_agent: 'Googlebot/2.1 (+http://www.google.com/bot.html)' };
    await site.send(bot, {});
    await site.send(bot);
    expect(await site.pipeline()).toMatchObject({
      dropped: { bot: 1 },
      failed: 0,
      last_event_at: at('12:00'),
    });
    expect((await site.metrics()).pageviews).toBe(1);
  });

  test('no full address, email, name or token reaches the queue, and identify is no event', async () => {
    const { enrich } = product.app.nest.get(Queues);
    await enrich.pause();
    const person = { email: 'Ada@example.com', name: 'Ada Lovelace' };
    await site.post([
      { ip: '203.0.113.77', path: '/#access_token=lovelace' },
      { ip: '2001:db8:1:2::77' },
      { ip: '::ffff:198.51.100.77' },
    ]);
    await site.beacon({ type: 'identify', event_name: 'identify', properties: { ...person, plan: 'pro' } });
    await site.server.ok('POST', 'payments', {
      ...person,
      email: ' ada@example.com',
      amount: 1,
      currency: 'usd',
      transaction_id: 1,
    });
    const items = (await enrich.getWaiting()).flatMap(({ data }) =>
      data.site === site.id ? (data.items as any[]) : [],
    );
    expect((await site.pipeline()).pending).toBe(3);
    await enrich.resume();

    expect(items.flatMap(({ ip }) => ip ?? []).sort()).toEqual([
      '127.0.0.0',
      '198.51.100.0',
      '2001:db8:1::',
      '203.0.113.0',
    ]);
    expect(JSON.stringify(items)).not.toMatch(/ada@|lovelace/i);
    const { email_hash } = items.find(({ type }) => type === 'payment');
    expect(items.find(({ type }) => type === 'identify').properties).toEqual({ plan: 'pro', email_hash });
    await site.settle();
    expect(await site.metrics(aroundNow())).toMatchObject({ events_count: 0, revenue: 1 });
  });
});

describe('without a trusted proxy', () => {
  const product = useProduct();

  test('a forwarded address is not believed', async () => {
    const site = await product.addSite();
    await site.beacon({}, { 'x-forwarded-for': '81.2.69.160' });
    await site.settle();
    expect(await site.by('country', 'visitors', aroundNow())).toEqual({ null: 1 });
  });
});
