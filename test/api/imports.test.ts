import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { addImportCommands } from '../../services/cli/import-commands';
import { at, is, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { googleFault, PROPERTY, startGoogle } from '../support/google-analytics';
import {
  GA4_CSV,
  Importer,
  lines,
  MARCH,
  PLAUSIBLE,
  UMAMI,
  UMAMI_HEADER,
  umamiRow,
  zip,
} from '../support/history-files';

let google: Awaited<ReturnType<typeof startGoogle>>;
const product = useProduct(async () => ({ imports: { google: (google = await startGoogle()).settings } }));
afterAll(() => google.close());

async function newSite(timezone = 'UTC') {
  const site = await product.addSite({ timezone });
  return { site, importer: new Importer(site) };
}

const STORES = ['imported_totals', 'imported_days', 'staged_events', 'staged_details'];
async function storedRows({ id }: { id: string }) {
  const all = STORES.map((table) => `SELECT FROM ${table} WHERE import_id = $1`).join(' UNION ALL ');
  return (await product.app.sql(all, [id])).length;
}

describe('daily totals', () => {
  test("count only once started, and then equal Plausible's", async () => {
    const { site, importer } = await newSite('America/Los_Angeles');
    const ready = await importer.read('plausible', zip(PLAUSIBLE));
    const figures = {
      visitors: 1350,
      pageviews: 2640,
      sessions: 1500,
      bounce_rate: 40,
      session_time: 60,
      events_count: 2649,
    };
    expect(ready.preview).toMatchObject({
      first_day: '2026-03-01',
      last_day: '2026-03-14',
      days: 3,
      figures,
      notes: [],
    });
    expect(await site.stats('summary', MARCH)).not.toHaveProperty('imported');

    await importer.start(ready);
    expect(await site.stats('summary', MARCH)).toMatchObject({
      metrics: figures,
      imported: { tools: ['Plausible'], days: 3, counted_days: 3 },
    });
    const { rows } = await site.stats('timeseries', MARCH);
    expect(
      rows.filter((row: any) => row.imported).map((row: any) => [row.date.slice(0, 10), row.visitors]),
    ).toEqual([
      ['2026-03-01', 100],
      ['2026-03-02', 1200],
      ['2026-03-14', 50],
    ]);
    const by = (dimension: string, figure?: string) => site.by(dimension, figure, MARCH);
    expect(await by('page', 'pageviews')).toEqual({ '/': 2500, '/café': 40, '/pricing': 100 });
    expect(await by('referrer')).toEqual({ 'google.com': 80, 'news.ycombinator.com': 50, null: 1220 });
    expect(await by('channel_group')).toEqual({
      'Organic Search': 80,
      Direct: 20,
      Email: 1200,
      'Organic Social': 50,
    });
    expect(await by('campaign')).toEqual({ 'newsletter / email / spring': 1200, null: 150 });
    expect(await by('browser')).toEqual({ Chrome: 1200, Edge: 100, Safari: 50 });
    expect(await by('event_name', 'events_count')).toEqual({ Signup: 9, pageview: 2300 });
  });

  test('say what they cannot answer', async () => {
    const { site, importer } = await newSite();
    await importer.add('plausible', zip(PLAUSIBLE));
    const counted = async (report: string, params: object) =>
      (await site.stats(report, { ...MARCH, ...params })).imported.counted_days;
    for (const params of [
      { filters: [is('browser', 'Chrome')] },
      { imported: 'exclude' },
      { from: at('01:00', '2026-03-02'), to: at('23:00', '2026-03-02') },
    ]) {
      expect(await site.stats('summary', { ...MARCH, ...params })).toMatchObject({
        metrics: { visitors: 0 },
        imported: { counted_days: 0 },
      });
    }
    expect(await counted('timeseries', { granularity: 'hourly' })).toBe(0);
    expect(await counted('timeseries', { granularity: 'monthly' })).toBe(3);
    expect(await counted('breakdown', { dimension: 'city' })).toBe(0);
    expect(await counted('breakdown', { dimension: 'country' })).toBe(1);
  });

  test("give way on each day that has an event of Footfall's, and rank together with the other days", async () => {
    const { site, importer } = await newSite('Europe/Berlin');
    await importer.add('plausible', zip(PLAUSIBLE));
    // The 2nd of March in Berlin, and two days that no import has.
    const visitors = Array.from({ length: 30 }, (_, index) => `v${index}`);
    await site.send(
      { timestamp: at('23:30', '2026-03-01') },
      { event_name: 'conversion', timestamp: at('23:31', '2026-03-01') },
      ...['20', '21'].flatMap((day) =>
        visitors.map((visitor_id) => ({
          visitor_id,
          path: '/café',
          timestamp: at('12:00', `2026-03-${day}`),
        })),
      ),
    );
    expect(await site.metrics(MARCH)).toMatchObject({
      visitors: 150 + 31,
      pageviews: 340 + 61,
      conversion_rate: 3.2258,
    });
    const { rows, total_rows } = await site.stats('breakdown', { ...MARCH, dimension: 'page', limit: 2 });
    expect(rows).toMatchObject([
      { value: '/', visitors: 96, pageviews: 201 },
      { value: '/café', visitors: 25 + 30, pageviews: 100 },
    ]);
    expect(total_rows).toBe(3);
    expect((await importer.read('plausible', zip(PLAUSIBLE))).preview.notes.join()).toContain(
      'events of its own on 1 day',
    );
  });

  test('of two imports count once, and an undo brings back the earlier', async () => {
    const { site, importer } = await newSite();
    const first = await importer.add('plausible', zip(PLAUSIBLE));
    const again = await importer.add('plausible', zip(PLAUSIBLE));
    expect((await site.metrics(MARCH)).pageviews).toBe(2640);

    const other = await importer.add('ga4_csv', GA4_CSV);
    expect(await site.metrics(MARCH)).toMatchObject({
      visitors: 1330,
      pageviews: 2600,
      sessions: 1500,
      bounce_rate: 42,
      session_time: 61.1,
    });
    expect(await site.by('page', 'pageviews', MARCH)).toEqual({});

    // A further report of the same tool adds its breakdown, and leaves the totals.
    const pages = await importer.add(
      'ga4_csv',
      lines(
        'Date,Page path and screen class,Views,Total users',
        '20260301,/,150,90',
        '20260301,(other),100,60',
      ),
    );
    expect(await site.by('page', 'pageviews', MARCH)).toEqual({ '/': 150, '(other)': 100 });
    expect((await site.metrics(MARCH)).visitors).toBe(1330);

    for (const each of [other, pages, again]) await importer.undo(each);
    expect((await site.metrics(MARCH)).pageviews).toBe(2640);
    await importer.undo(first);
    expect((await site.metrics(MARCH)).pageviews).toBe(0);
    expect(await storedRows(first)).toBe(0);
  });

  test('expire with the retention period', async () => {
    const { site, importer } = await newSite();
    const [old, recent] = [100, 10].map((days) =>
      new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10),
    );
    await importer.add('ga4_csv', lines('Date,Views', `${old},5`, `${recent},7`));
    await site.owner.ok('PUT', `${site.root}/data-retention`, { days: 30 });
    await site.settle();
    expect((await site.metrics({ from: old, to: recent })).pageviews).toBe(7);
  });

  test('stretch All time back, as older events do, until they are undone', async () => {
    const { site, importer } = await newSite('Asia/Tokyo');
    const { url } = await site.owner.ok('PATCH', `${site.root}/public-dashboard`, { enabled: true });
    const starts = async () => [
      (await site.owner.ok('GET', `${site.root}/stats/history`)).all_time_from,
      (await product.nobody.ok('GET', `public/${url.split('/').at(-1)}/stats/history`)).all_time_from,
    ];
    expect(await starts()).toEqual(['2020-01-01', '2020-01-01']);
    await site.send({ timestamp: '2019-06-30T20:00:00Z' });
    expect(await starts()).toEqual(['2019-07-01', '2019-07-01']);
    const old = await importer.add('ga4_csv', lines('Date,Total users,Views', '20170304,5,9'));
    expect(await starts()).toEqual(['2017-03-04', '2017-03-04']);
    await importer.undo(old);
    expect(await starts()).toEqual(['2019-07-01', '2019-07-01']);
  });

  test('show on the public dashboard, with their marking', async () => {
    const { site, importer } = await newSite();
    await importer.add('ga4_csv', GA4_CSV);
    const { url } = await site.owner.ok('PATCH', `${site.root}/public-dashboard`, { enabled: true });
    const path = `public/${url.split('/').at(-1)}/stats/summary?${new URLSearchParams(MARCH)}`;
    expect(await product.nobody.ok('GET', path)).toMatchObject({
      metrics: { visitors: 1330 },
      imported: { tools: ['Google Analytics'] },
    });
    expect((await product.nobody.ok('GET', `${path}&imported=exclude`)).metrics.visitors).toBe(0);
  });

  test('a fault in the last file leaves nothing, and a doubt can be settled without sending it again', async () => {
    const { site, importer } = await newSite();
    const devices = lines('date,device,visitors', '2026-03-01,Mobile,10', '', '2026-03-02,Mobile,many');
    const failed = await importer.read(
      'plausible',
      zip({ ...PLAUSIBLE, 'the/last/of/the/archive/imported_devices.csv': devices }),
    );
    expect(failed).toMatchObject({
      status: 'failed',
      message: 'imported_devices.csv, row 4: "many" is not a whole number from 0 to a trillion.',
    });
    expect(await storedRows(failed)).toBe(0);
    expect((await site.owner.call('POST', `${importer.root}/${failed.id}/start`)).status).toBe(409);

    const doubtful = await importer.read('ga4_csv', lines('Date,Views', '03/02/2026,7'));
    expect(doubtful).toMatchObject({ status: 'failed', asked_option: 'date_order' });
    await site.owner.ok('POST', `${importer.root}/${doubtful.id}/retry`, { date_order: 'month_first' });
    expect((await importer.rest(doubtful)).preview.first_day).toBe('2026-03-02');

    await importer.read('ga4_csv', GA4_CSV);
    const upload_id = await importer.upload(GA4_CSV, 'a.csv');
    expect(
      (await site.owner.call('POST', importer.root, { source: 'ga4_csv', upload_id })).body.detail,
    ).toContain('3 unfinished imports');
    const elsewhere = (await newSite()).importer;
    expect((await site.owner.call('DELETE', `${elsewhere.root}/${failed.id}`)).status).toBe(404);
  });
});

describe("Umami's events", () => {
  test('become events like any other, once, until they are undone', async () => {
    const { site, importer } = await newSite();
    await site.send({ timestamp: at('12:00', '2026-03-20') });
    const ready = await importer.read('umami', zip(UMAMI));
    expect(ready.preview).toMatchObject({
      first_day: '2026-03-02',
      last_day: '2026-03-15',
      overlap: null,
      notes: [],
    });
    expect(ready.preview.figures).toEqual({ visitors: 2, pageviews: 4, events_count: 5 });

    const done = await importer.start(ready);
    const range = { ...MARCH, to: '2026-03-19' };
    const figures = { ...ready.preview.figures, sessions: 3, session_time: 40, revenue: 19.9 };
    expect(done.events_added).toBe(5);
    expect(await site.metrics(range)).toMatchObject(figures);
    const by = (dimension: string, figure?: string, more = {}) =>
      site.by(dimension, figure, { ...range, ...more });
    expect(await by('browser')).toEqual({ Safari: 1, Edge: 1 });
    expect(await by('device')).toEqual({ mobile: 1, desktop: 1 });
    expect(await by('city')).toEqual({ München: 2 });
    expect(await by('channel', 'revenue')).toEqual({ newsletter: 19.9, 'google.com': 0, null: 0 });
    expect(await by('page', 'pageviews', { filters: [is('os', 'iOS')] })).toEqual({
      '/': 1,
      '/pricing': 1,
      '/café': 1,
    });
    const [{ properties }] = await product.app.sql(
      `SELECT properties FROM events WHERE import_id = $1 AND name = 'purchase'`,
      [done.id],
    );
    expect(properties).toEqual({
      revenue: 19.9,
      currency: 'USD',
      plan: 'pro',
      email_hash: expect.any(String),
    });
    expect(await storedRows(done)).toBe(0);

    const again = await importer.add('umami', gzipSync(UMAMI['website_event.csv']));
    expect(again.events_added).toBe(0);
    await importer.undo(again);
    expect(await site.metrics(range)).toMatchObject(figures);

    await importer.undo(done);
    expect(await site.metrics(MARCH)).toMatchObject({
      visitors: 1,
      events_count: 1,
      sessions: 1,
      revenue: 0,
    });
    expect((await importer.add('umami', zip(UMAMI))).events_added).toBe(5);
    expect(await site.metrics(range)).toMatchObject(figures);
  });

  test('take their subscriptions with them when undone', async () => {
    const { site, importer } = await newSite();
    const starts = async () =>
      (await site.owner.ok('GET', `${site.root}/stats/revenue?${new URLSearchParams(MARCH)}`)).totals
        .subscription_starts;
    await site.send({ event_name: 'subscription_start', timestamp: at('12:00', '2026-03-20') });
    const row = umamiRow(1, 1, '2026-03-02 10:00:00', { name: 'subscription_start' });
    const done = await importer.add('umami', lines(UMAMI_HEADER, row));
    expect(await starts()).toBe(2);
    await importer.undo(done);
    expect(await starts()).toBe(1);
  });

  test('in a file that waits for an answer do not outlast a reset', async () => {
    const { site, importer } = await newSite();
    const file = lines(UMAMI_HEADER, umamiRow(1, 1, '03/02/2026 10:00:00'));
    await importer.read('umami', file, {}, 'before-reset.csv');
    const kept = () =>
      product.app.sql(`SELECT FROM uploads WHERE name = 'before-reset.csv' AND expires_at > now()`);
    expect(await kept()).toHaveLength(1);
    await site.owner.ok('POST', `${site.root}/reset`, { confirm: 'example.com' });
    expect(await kept()).toHaveLength(0);
  });

  test("can stop where Footfall's own begin", async () => {
    const { site, importer } = await newSite();
    await site.send({ timestamp: at('12:00', '2026-03-14') });
    const ready = await importer.read('umami', zip(UMAMI));
    expect(ready.preview.overlap).toEqual({ events: 2, since: at('12:00', '2026-03-14') });
    expect((await importer.start(ready, { skip_overlap: true })).events_added).toBe(3);
  });

  test('go on after a worker is lost, and can be undone on the way', async () => {
    const { site, importer } = await newSite();
    const rows = Array.from({ length: 4500 }, (_, index) =>
      umamiRow(index, index % 300, new Date(Date.UTC(2026, 2, 2) + index * 20_000).toISOString()),
    );
    const file = lines(UMAMI_HEADER, ...rows);
    const ready = await importer.read('umami', file);
    const path = `${importer.root}/${ready.id}`;
    await site.owner.ok('POST', `${path}/start`);
    await until(
      async () => (await site.owner.ok('GET', path)).progress > 0,
      () => 'no progress',
    );
    // As a killed process leaves it: with a lease that has run out.
    await product.app.restart(() =>
      product.app.sql(`UPDATE imports SET lease = gen_random_uuid(), due_at = now() WHERE id = $1`, [
        ready.id,
      ]),
    );
    expect((await importer.rest(ready)).events_added).toBe(4500);
    expect(await site.metrics(MARCH)).toMatchObject({ visitors: 300, pageviews: 4500 });

    const other = await newSite();
    const cut = await other.importer.read('umami', file);
    await site.owner.ok('POST', `${other.importer.root}/${cut.id}/start`);
    await until(
      async () => (await site.owner.ok('GET', `${other.importer.root}/${cut.id}`)).progress > 0,
      () => 'no progress',
    );
    await other.importer.undo(cut);
    await other.site.settle();
    expect(await other.site.metrics(MARCH)).toMatchObject({ visitors: 0, pageviews: 0, sessions: 0 });
  });
});

describe("Google's Data API", () => {
  const connect = (importer: Importer, fields: object = {}) =>
    product.owner.call('POST', importer.root, {
      source: 'ga4_api',
      property_id: PROPERTY,
      service_account_key: google.key,
      ...MARCH,
      ...fields,
    });
  afterEach(() => (google.fault = () => undefined));

  test('is read page by page, through a used-up quota, a restart and a server error', async () => {
    const { site, importer } = await newSite();
    const soon = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '1s' }];
    google.served.length = 0;
    google.fault = () =>
      google.served.length === 3
        ? googleFault(429, 'RESOURCE_EXHAUSTED', 'Exhausted property tokens per hour.')
        : undefined;
    const made = (await connect(importer)).body;
    const stored = async () =>
      (
        await product.app.sql(
          `SELECT *, due_at > now() + interval '30 minutes' AS waits FROM imports WHERE id = $1`,
          [made.id],
        )
      )[0];
    await until(async () => (await stored()).waits, stored);
    expect((await stored()).message).toBe(
      'Google’s quota for this property is used up. The import goes on by itself.',
    );
    expect(JSON.stringify(await stored())).not.toContain('PRIVATE KEY');

    const faults = [
      googleFault(503, 'UNAVAILABLE', 'Try later.', soon),
      googleFault(401, 'UNAUTHENTICATED', 'Expired.'),
    ];
    google.fault = () => faults.shift();
    await product.app.restart(() =>
      product.app.sql('UPDATE imports SET due_at = now() WHERE id = $1', [made.id]),
    );
    await importer.start(await importer.rest(made));
    expect(new Set(google.served).size).toBe(google.served.length);
    expect((await stored()).sealed_key).toBeNull();

    expect(await site.metrics(MARCH)).toMatchObject({
      visitors: 4,
      pageviews: 11,
      sessions: 5,
      events_count: 11,
      bounce_rate: 40,
      session_time: 36,
    });
    const by = (dimension: string) => site.by(dimension, 'pageviews', MARCH);
    expect(await by('page')).toEqual({ '/': 9, '/pricing': 1, '(other)': 1 });
    expect(await by('channel_group')).toEqual({ 'Organic Search': 3, 'Paid Search': 4, Direct: 4 });
    expect(await by('utm_campaign')).toEqual({ spring: 4, null: 7 });
    expect(await by('country')).toEqual({ FR: 9, null: 2 });
    expect(await by('os')).toEqual({ macOS: 11 });
  });

  test('each refusal names its cause', async () => {
    const { importer } = await newSite();
    const failure = async (fields: object) => {
      const failed = await importer.rest((await connect(importer, fields)).body);
      await importer.undo(failed);
      return failed.message;
    };
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const revoked = {
      ...JSON.parse(google.key),
      private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    };
    expect(await failure({ service_account_key: JSON.stringify(revoked) })).toContain(
      'Google refused the key',
    );
    expect(await failure({ property_id: '42' })).toContain('may not read property 42. Add it as a Viewer');
    expect(await failure({ from: '2026-03-20' })).toBe(
      'The property has no figures from 2026-03-20 to 2026-03-31.',
    );
    google.fault = () =>
      googleFault(403, 'PERMISSION_DENIED', 'Not enabled.', [{ reason: 'SERVICE_DISABLED' }]);
    expect(await failure({})).toContain('Turn on the Google Analytics Data API');

    for (const fields of [
      { property_id: 'G-ABC123' },
      { service_account_key: '{"web":{}}' },
      { from: '2026-04-01' },
    ])
      expect((await connect(importer, fields)).body.errors).toMatchObject([
        { field: Object.keys(fields)[0] },
      ]);
  });
});

describe('the command line', () => {
  /** Runs a command beside the product, and gives what it prints. */
  async function footfall(...words: string[]) {
    const { dataDir, databaseUrl } = product.app.config;
    const env = jest.replaceProperty(process, 'env', {
      DATABASE_URL: databaseUrl,
      FOOTFALL_DATA_DIR: dataDir,
      INIT_CWD: dataDir,
      GOOGLE_ANALYTICS_API_URL: google.settings.api,
      GOOGLE_ANALYTICS_TOKEN_URL: google.settings.token,
    });
    const log = jest.spyOn(console, 'log').mockImplementation(() => {});
    const bars = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    try {
      const program = new Command();
      addImportCommands(program);
      await program.parseAsync(words, { from: 'user' });
      return log.mock.calls.flat().join('\n');
    } finally {
      log.mockRestore();
      bars.mockRestore();
      env.restore();
    }
  }
  function saved(name: string, content: string | Buffer) {
    writeFileSync(join(product.app.config.dataDir, name), content);
    return name;
  }

  test('previews, imports, lists and undoes', async () => {
    const { site } = await newSite();
    const doubtful = saved('views.csv', lines('Date,Views', '03/04/2026,7'));
    await expect(footfall('import-history', site.id, 'ga4-csv', doubtful)).rejects.toThrow(
      'Say which. Use --date-order.',
    );
    expect(
      await footfall('import-history', site.id, 'plausible', saved('p.zip', zip(PLAUSIBLE)), '--preview'),
    ).toMatch(/3 days, from 2026-03-01 to 2026-03-14\n {2}Visitors +1,350[^]*Nothing was imported/);
    expect((await site.metrics(MARCH)).pageviews).toBe(0);

    await footfall(
      'import-history',
      site.id,
      'ga4-api',
      saved('key.json', google.key),
      '--property',
      PROPERTY,
    );
    expect((await site.metrics(MARCH)).pageviews).toBe(11);
    expect(await footfall('import-history', site.id, 'umami', saved('u.zip', zip(UMAMI)))).toContain(
      'New events: 5.',
    );
    // Umami's four take the place of Google's four on the 2nd.
    expect(await site.stats('summary', MARCH)).toMatchObject({
      metrics: { pageviews: 11, revenue: 19.9 },
      imported: { days: 2 },
    });

    const [id] = /^\S+(?= {2}umami {2}done)/m.exec(await footfall('list-imports', site.id))!;
    expect(await footfall('undo-import', site.id, id)).toBe('The import is undone.');
    expect(await site.stats('summary', MARCH)).toMatchObject({
      metrics: { revenue: 0 },
      imported: { days: 3 },
    });
  });
});
