import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { generateTraffic } from '../../services/demo/traffic';
import { RatesService } from '../../services/rates/rates.service';
import { DIMENSIONS } from '../../shared/catalogue';
import { startTestApp } from '../support/app';
import { beginImport, download, importArchive, importState } from '../support/archive';
import { at, is, signUp, TestSite, until } from '../support/client';
import { useProduct } from '../support/fixture';
import { runs } from '../support/thorough';

const product = useProduct();
const RANGE = { from: '2026-05-20', to: '2026-07-20' };
const withoutIds = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (key, inner) =>
    /^(id|project_id|created_at|updated_at|script_url)$/.test(key) ? undefined : inner,
  );

async function everything(site: TestSite) {
  const read = (path: string) => site.owner.ok('GET', `${site.root}${path}`);
  const range = new URLSearchParams(RANGE);
  const all: Record<string, unknown> = {
    summary: await site.stats('summary', RANGE),
    filtered: await site.stats('summary', { ...RANGE, filters: [is('device', 'desktop')] }),
    series: await site.stats('timeseries', { ...RANGE, granularity: 'daily' }),
    funnel: await site.stats('funnel', {
      ...RANGE,
      steps: JSON.stringify([[is('page', '/')], { payment: true }]),
    }),
    property: await site.by('property:plan', 'visitors', RANGE),
    csv: (await download(site, 'events')).toString(),
    rules: (await read('/mend')).rules,
  };
  for (const dimension of Object.keys(DIMENSIONS))
    all[dimension] = await site.stats('breakdown', { ...RANGE, dimension, limit: 1000 });
  for (const path of [
    '',
    '/goals',
    '/funnels',
    '/segments',
    '/notes',
    '/exclusions',
    '/revenue-settings',
    '/ad-spend/imports',
  ])
    all[path] = await read(path);
  for (const report of REVENUE_REPORTS) all[report] = await read(`/stats/${report}?${range}`);
  return withoutIds(all);
}
const REVENUE_REPORTS = ['revenue', 'attribution', 'payments', 'ad-spend'];

async function fill(site: TestSite, seed: number, texts: string[]) {
  const add = (path: string, body: unknown) => site.owner.ok('POST', `${site.root}/${path}`, body);
  const period = { from: Date.UTC(2026, 4, 25), to: Date.UTC(2026, 6, 5) };
  const traffic = [...generateTraffic({ seed, domain: 'example.com', events: 350, ...period })];
  await site.goal('Signup', 'event_name', 'is', 'signup');
  await add('funnels', { name: 'Buy', steps: [[is('page', '/pricing')], { payment: true }] });
  await add('segments', { name: 'Phones', filters: [is('device', 'mobile')] });
  await add('notes', { date: '2026-06-10', text: 'Launch' });
  await add('notes', { date: '2026-06-10', text: 'Launch' });
  await add('exclusions', { exclusion_type: 'path', value: '/never/*' });
  await add('mend/rules', { kind: 'page_group', pattern: '/docs/:page' });
  await add(
    'ad-spend/imports?file_name=ads.csv',
    'Date,Source,Campaign,Cost,Currency\n2026-06-10,google,search-core,12.34,USD\n',
  );
  await site.owner.ok('PATCH', site.root, {
    primary_kpi: 'sessions',
    additional_domains: ['bücher.example'],
  });
  await site.send(
    ...traffic.flatMap((item) => ('event' in item ? item.event : [])),
    ...texts.map((text, index) => ({
      event_id: `odd-${index}`,
      visitor_id: `odd${text}`,
      path: `/${encodeURIComponent(text)}?utm_source=${encodeURIComponent(text)}`,
      page_title: text,
      properties: { plan: text, huge: 1e300, nested: [{ [text]: null }] },
    })),
    {
      type: 'identify',
      event_name: 'identify',
      visitor_id: 'buyer',
      properties: { email: 'ada@example.com' },
    },
    { visitor_id: 'buyer', referrer: 'https://t.co/' },
    {
      visitor_id: 'buyer',
      event_name: 'purchase',
      properties: { revenue: 7.5, order_id: 'o1', items: ['Mug'] },
    },
  );
  await site.pay(
    ...traffic.flatMap((item) => ('payment' in item ? item.payment : [])),
    { transaction_id: 'by-email', amount: 20, currency: 'EUR', email: 'ada@example.com' },
    { transaction_id: 'by-email', amount: 5, currency: 'EUR', refunded: true },
  );
}

test('an export, imported into an empty installation, gives equal reports, also when repeated', async () => {
  await product.app.nest
    .get(RatesService)
    .store([{ currency: 'USD', day: '2026-06-10', per_euro: '1.1234' }]);
  const awkward = fc.constantFrom(
    '"',
    ',',
    '\n',
    '\r\n',
    '\\N',
    '=1+1',
    ' ',
    '\\',
    '😀',
    'NULL',
    "'",
    '\t',
    'é',
    '\\u0000',
  );
  const cases = fc.record({
    seed: fc.nat(1000),
    timezone: fc.constantFrom('Asia/Kolkata', 'America/St_Johns', 'Europe/Berlin'),
    currency: fc.constantFrom('USD', 'EUR'),
    texts: fc.array(fc.string({ unit: awkward, maxLength: 5 }), { minLength: 10, maxLength: 10 }),
  });
  const roundTrip = fc.asyncProperty(cases, async ({ seed, texts, ...settings }) => {
    const site = await product.addSite(settings);
    await fill(site, seed, texts);
    const expected = await everything(site);
    expect(expected.summary.metrics.revenue).toBeGreaterThan(0);
    const archive = await download(site, 'archive');

    const elsewhere = await startTestApp();
    try {
      const copy = await TestSite.add(await signUp(elsewhere.url));
      await elsewhere.sql('UPDATE users SET is_operator = true');
      for (let time = 0; time < 2; time++) {
        expect(await importArchive(copy, archive)).toMatchObject({ status: 'done', messages: [] });
        expect(await everything(copy)).toEqual(expected);
      }
    } finally {
      await elsewhere.close();
    }
  });
  await fc.assert(roundTrip, { seed: 9, numRuns: runs(1, 4), endOnFailure: true });
}, 240_000);

test('a stored archive of version 1 opens whole', async () => {
  const site = await product.addSite();
  const outcome = await importArchive(site, readFileSync(join(__dirname, '../fixtures/archive-v1.zip')));
  expect(outcome).toMatchObject({ status: 'done', total: 6, messages: [] });
  expect(await site.metrics()).toMatchObject({ visitors: 2, events_count: 4, conversions: 1, revenue: 15.5 });
  expect(await site.by('page', 'pageviews')).toEqual({ '/': 2, '/orders/:id': 1 });
  expect(await site.owner.ok('GET', site.root)).toMatchObject({ timezone: 'Europe/Berlin', currency: 'EUR' });
});

describe('an archive', () => {
  let source: TestSite;
  let files: Record<string, Uint8Array>;
  const changed = (name: string, edit: (json: any) => unknown) => {
    const json = JSON.parse(strFromU8(files[name]!));
    return zipSync({ ...files, [name]: strToU8(JSON.stringify(edit(json) ?? json)) });
  };

  beforeAll(async () => {
    source = await product.addSite({ timezone: 'Asia/Tokyo' });
    await source.goal('Home', 'page_url', 'is', '/');
    await source.send(
      { visitor_id: 'ada', page_title: '=cmd()' },
      { visitor_id: 'bob', timestamp: at('23:00') },
    );
    await source.pay({ transaction_id: 't', amount: 9, footfall_visitor_id: 'ada', timestamp: at('12:30') });
    files = unzipSync(await download(source, 'archive'));
  });

  test('has the documented files', () => {
    expect(JSON.parse(strFromU8(files['manifest.json']!))).toMatchObject({
      format: 'footfall-archive',
      version: 1,
      rows: { 'events/2026-06.parquet': 2, 'payments.parquet': 1 },
    });
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining(['settings.json', 'goals.json', 'funnels.json']),
    );
  });

  test('reads the same when saved again and packed in a folder', async () => {
    const repacked = Object.entries(files).map(([name, bytes]) => [
      `My site/${name}`,
      name.endsWith('.json') ? strToU8(`\ufeff${strFromU8(bytes).replaceAll('\n', '\r\n')}`) : bytes,
    ]);
    const site = await product.addSite();
    const zip = zipSync({
      ...Object.fromEntries(repacked),
      '__MACOSX/My site/._manifest.json': strToU8('x'),
    });
    expect(await importArchive(site, zip)).toMatchObject({ status: 'done', total: 3 });
    expect(await site.metrics(RANGE)).toEqual(await source.metrics(RANGE));
  });

  test('with a fault is refused by its cause, and changes nothing', async () => {
    const site = await product.addSite();
    const { 'payments.parquet': payments, ...withoutPayments } = files;
    const faults: [Uint8Array, string | RegExp][] = [
      [strToU8('date,visitors'), 'site.zip is not a ZIP archive.'],
      [zipSync({ 'imported_visitors.csv': strToU8('date') }), 'it has no manifest.json'],
      [changed('manifest.json', (json) => void (json.version = 2)), 'format version 2'],
      [
        changed('manifest.json', (json) => void (json.rows['payments.parquet'] = 2)),
        'has 1 rows, and the manifest says 2',
      ],
      [
        changed('manifest.json', (json) => void (json.rows['payments.parquet'] = 1e9)),
        'more than 100,000,000 rows',
      ],
      [
        changed('settings.json', (json) => void (json.site.timezone = 'Mars')),
        'settings.json: site.timezone must be',
      ],
      [changed('goals.json', () => [{ name: 'x' }]), 'goals.json: 0.goal_type'],
      [zipSync(withoutPayments), 'The archive lacks payments.parquet.'],
      [
        zipSync({ ...files, 'payments.parquet': payments!.slice(0, 200) }),
        /^payments.parquet cannot be read[^/]*$/,
      ],
      [
        zipSync({ ...files, 'events/2026-06.parquet': await withNegativeScroll() }),
        'events/2026-06.parquet, row 2: scroll_depth must be at least 0.',
      ],
    ];
    for (const [bytes, cause] of faults) {
      const { status, messages } = await importArchive(site, bytes);
      expect([status, messages[0]]).toEqual([
        'failed',
        typeof cause === 'string' ? expect.stringContaining(cause) : expect.stringMatching(cause),
      ]);
    }
    expect((await site.pipeline()).last_event_at).toBeNull();
    expect((await site.owner.ok('GET', `${site.root}/goals`)).goals).toEqual([]);
    expect((await site.owner.ok('GET', site.root)).timezone).toBe('UTC');
  });

  async function withNegativeScroll() {
    const site = await product.addSite();
    await site.send({ event_id: 'a' }, { event_id: 'wrong', timestamp: at('13:00') });
    await product.app.sql(`UPDATE events SET scroll_depth = -1 WHERE event_id = 'wrong'`);
    return unzipSync(await download(site, 'archive'))['events/2026-06.parquet']!;
  }

  test('does not bring back an erased person', async () => {
    const site = await product.addSite();
    await site.owner.ok('POST', `${site.root}/privacy/erase`, { visitor_id: 'ada' });
    expect((await importArchive(site, zipSync(files))).messages).toEqual([expect.stringContaining('erased')]);
    expect(await site.metrics(RANGE)).toMatchObject({ visitors: 1, revenue: 0 });
  });

  test('does not bring back the revenue of deleted spam, and takes a cost with many decimals', async () => {
    const old = await product.addSite();
    await old.send(
      { event_name: 'purchase', properties: { revenue: 5 } },
      { event_name: 'purchase', visitor_id: 'bot', path: '/junk', properties: { revenue: 900 } },
    );
    await old.owner.ok(
      'POST',
      `${old.root}/ad-spend/imports?file_name=ads.csv`,
      'Date,Source,Campaign,Cost\n2026-06-10,google,core,5.551115123125783e-17\n',
    );
    const archive = await download(old, 'archive');
    const site = await product.addSite();
    expect(await importArchive(site, archive)).toMatchObject({ status: 'done', messages: [] });
    expect((await site.metrics(RANGE)).revenue).toBe(905);
    await site.owner.ok('POST', `${site.root}/mend/spam`, {
      conditions: [{ field: 'page', operator: 'is', values: ['/junk'] }],
    });
    await site.settle();
    expect(await importArchive(site, archive)).toMatchObject({ status: 'done', messages: [] });
    expect(await site.metrics(RANGE)).toMatchObject({ events_count: 1, revenue: 5 });
  });

  test('goes on after a restart', async () => {
    const site = await product.addSite();
    const { id } = (await product.app.sql('SELECT id FROM projects WHERE public_id = $1', [site.id]))[0];
    await product.app.sql(
      `ALTER TABLE money_records ADD CONSTRAINT cut_off CHECK (project_id <> ${id} OR nextval('absent'::text) > 0)`,
    );
    await beginImport(site, zipSync(files));
    await until(
      async () => (await importState(site)).done === 2,
      () => importState(site),
    );
    await product.app.restart(() => product.app.sql('ALTER TABLE money_records DROP CONSTRAINT cut_off'));
    await site.settle();
    expect(await importState(site)).toMatchObject({ status: 'done', done: 3 });
    expect(await site.metrics(RANGE)).toEqual(await source.metrics(RANGE));
  });

  test("raw events come as CSV for days in the site's zone, with no formula", async () => {
    const rows = async (days: string) =>
      parse<any>(await download(source, `events${days}`), { bom: true, columns: true });
    expect(await rows('')).toMatchObject([
      {
        at: at('12:00'),
        name: 'pageview',
        visitor_id: 'ada',
        page: '/',
        page_title: "'=cmd()",
        browser: 'Chrome',
      },
      { at: at('23:00'), visitor_id: 'bob' },
    ]);
    expect(await rows('?from=2026-06-11&to=2026-06-11')).toMatchObject([{ visitor_id: 'bob' }]);
    expect(await rows('?to=2026-06-10')).toMatchObject([{ visitor_id: 'ada' }]);
    await expect(rows('?from=2026-06-11&to=2026-06-10')).rejects.toThrow('to must not lie before from');
  });
});
