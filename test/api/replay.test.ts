import { Command } from 'commander';
import fc from 'fast-check';
import { addReplayCommands } from '../../services/cli/replay-commands';
import { Database } from '../../services/database/database';
import { lock } from '../../services/database/locks';
import { ReplayDriver } from '../../services/replay/replay-driver';
import { replaySchema } from '../../shared/api/replays';
import { at, IPHONE, signUp, THE_DAY, until, type Caller, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { history, load, pick, reportsOf, WHOLE_RANGE } from '../support/history';
import { ifThorough } from '../support/thorough';

let database: Database;
let operator: Caller;
afterAll(() => database.close());
const product = useProduct();

beforeAll(async () => {
  database = new Database(product.app.config.databaseUrl);
  operator = await signUp(product.app.url, 'operator@example.com');
  await product.app.sql(`UPDATE users SET is_operator = true WHERE email = 'operator@example.com'`);
});

const DERIVED = [
  'visits',
  'page_engagement',
  'credits',
  'rollup_totals',
  'rollup_dimensions',
  'day_generations',
];

/** Runs between two steps of the rollup job. `OWN` stands for the condition that picks the site's rows. */
const sql = (site: TestSite, text: string, ...values: unknown[]) =>
  database.transaction(async (tx) => {
    const [own] = await tx.query<{ id: number }>('SELECT id FROM projects WHERE public_id = $1', [site.id]);
    await lock(tx, 'rollup', own!.id);
    return tx.query<any>(text.replaceAll('OWN', 'project_id = $1'), [own!.id, ...values]);
  });

async function deleteDerived(site: TestSite) {
  for (const table of DERIVED) await sql(site, `DELETE FROM ${table} WHERE OWN`);
}

const start = (site: TestSite, kind: string, more = {}) =>
  operator.ok('POST', 'admin/replays', { site: site.id, kind, ...more });
const read = (id: string) => operator.ok('GET', `admin/replays/${id}`);

async function finished({ id }: { id: string }) {
  await until(
    async () => (await read(id)).finished_at,
    () => read(id),
  );
  return replaySchema.parse(await read(id));
}
const replay = async (site: TestSite, more = {}) =>
  (await finished(await start(site, 'rebuild', more))).outcome;
const verify = async (site: TestSite, more = {}) =>
  (await finished(await start(site, 'verify', more))).outcome;
const named = ({ differences }: { differences: any[] }) =>
  differences.map(({ table, grain, start }) => `${table} ${grain} ${start}`);

/** Waits for the rollup job to seal what is over, after which it leaves the site alone. */
async function sealed(site: TestSite) {
  await sql(site, 'UPDATE rollup_totals SET seal_at = now() WHERE OWN AND seal_at IS NOT NULL');
  const due = () => sql(site, 'SELECT grain FROM rollup_totals WHERE OWN AND seal_at IS NOT NULL');
  await verify(site);
  await until(async () => (await due()).length === 0, due);
}

async function smallSite(settings = {}) {
  const site = await product.addSite({ timezone: 'UTC', ...settings });
  await site.send(
    { path: '/a', event_id: 'view', referrer: 'https://www.google.com/' },
    { type: 'engagement', pageview_id: 'view', scroll_depth: 40, timestamp: at('12:01') },
    { path: '/b', visitor_id: 'b', timestamp: at('15:20') },
    { path: '/c', visitor_id: 'c', timestamp: at('09:00', '2026-06-20') },
  );
  await site.pay({ transaction_id: 't', amount: 30, footfall_visitor_id: 'a' });
  return site;
}

describe.each([[2, 'Pacific/Chatham'], ...ifThorough([1, 'America/St_Johns'])])(
  'seed %i in %s',
  (seed, timezone) => {
    let site: TestSite;
    let before: Awaited<ReturnType<typeof reportsOf>>;

    beforeAll(async () => {
      site = await product.addSite({ timezone });
      await site.goal('Signed up', 'event_name', 'is', 'signup');
      await load(site, history(seed));
      before = await reportsOf(site);
      expect(before.scans.metrics).toMatchObject({ pageviews: before.rollups.metrics.pageviews });
      for (const name of ['revenue', 'conversions', 'avg_scroll_depth'])
        expect(before.scans.metrics[name]).toBeGreaterThan(0);
    });

    test.each([false, true])(
      'deleting everything derived and replaying gives the same reports (enrich: %s)',
      async (enrich) => {
        await deleteDerived(site);
        expect((await site.metrics(WHOLE_RANGE)).pageviews).toBe(0);
        expect((await verify(site)).differing).toBeGreaterThan(100);

        await replay(site, { enrich });
        expect(await reportsOf(site)).toEqual(before);
        expect(await verify(site)).toMatchObject({ differing: 0, skipped: 0 });
      },
    );

    test('verify names exactly the buckets that were tampered with, and a replay mends them', async () => {
      await sealed(site);
      const tampering = fc.record({
        place: fc.nat(1000),
        change: pick(
          'UPDATE rollup_totals SET pageviews = pageviews + 1',
          'UPDATE rollup_totals SET revenue = revenue - 1',
          `UPDATE rollup_totals SET visitor_set = '\\x01ff'`,
          'DELETE FROM rollup_totals',
          `UPDATE rollup_dimensions SET figures = replace(figures, '"values":["', '"values":["x')`,
          `UPDATE rollup_dimensions SET figures = '{'`,
          'DELETE FROM rollup_dimensions',
        ),
      });
      const grains = ['15min', 'hourly', 'daily', 'monthly'];
      const expected = new Set<string>();
      for (const [index, { place, change }] of fc
        .sample(tampering, { seed, numRuns: 12, unbiased: true })
        .entries()) {
        const grain = grains[index % 4];
        const table = /rollup_\w+/.exec(change)![0];
        const starts = await sql(
          site,
          `SELECT DISTINCT to_ms(starts_at) AS at FROM ${table} WHERE OWN AND grain = $2 ORDER BY 1`,
          grain,
        );
        const start = starts[place % starts.length]?.at;
        if (!start || expected.has(`${grain} ${start}`)) continue;
        await sql(site, `${change} WHERE OWN AND grain = $2 AND starts_at = from_ms($3)`, grain, start);
        expected.add(`${grain} ${start}`);
      }
      expect(expected.size).toBeGreaterThanOrEqual(grains.length);

      const { differences } = await verify(site);
      expect(differences.map(({ grain, start }) => `${grain} ${Date.parse(start)}`).sort()).toEqual(
        [...expected].sort(),
      );
      await replay(site);
      expect((await verify(site)).differences).toEqual([]);
      expect(await reportsOf(site)).toEqual(before);
    });
  },
);

test('verify also holds visits, engagement and credit to the log, and finds rows with nothing behind them', async () => {
  const site = await smallSite();
  const before = await site.metrics();
  await sql(site, `UPDATE visits SET entry_page = '/wrong' WHERE OWN AND entry_page = '/c'`);
  await sql(site, 'UPDATE page_engagement SET scroll_depth = 99 WHERE OWN');
  await sql(site, 'UPDATE credits SET amount = 1 WHERE OWN');
  await sql(site, `DELETE FROM events WHERE OWN AND page = '/b'`);
  const outcome = await verify(site);
  expect(
    named(outcome)
      .filter((name) => !name.startsWith('rollups'))
      .sort(),
  ).toEqual([
    'credit 15min 2026-06-10T20:00:00Z',
    'visits 15min 2026-06-10T12:00:00Z',
    'visits 15min 2026-06-10T15:15:00Z',
    'visits 15min 2026-06-20T09:00:00Z',
  ]);
  await replay(site);
  expect(await site.metrics()).toMatchObject({
    visitors: 1,
    sessions: 1,
    revenue: 30,
    avg_scroll_depth: before.avg_scroll_depth,
  });
  expect(await verify(site)).toMatchObject({ differing: 0 });
});

test('a range is replayed and verified, and the rest is left alone', async () => {
  const site = await smallSite();
  await sql(site, `UPDATE rollup_totals SET pageviews = 7 WHERE OWN AND grain = 'daily'`);
  expect((await verify(site, THE_DAY)).differences).toEqual([
    {
      table: 'rollups',
      grain: 'daily',
      start: '2026-06-10T00:00:00Z',
      detail: 'pageviews is 7, and the log gives 2',
    },
  ]);
  expect(await replay(site, THE_DAY)).toMatchObject({ days: 1 });
  expect((await site.metrics()).pageviews).toBe(2);
  expect((await site.metrics({ from: '2026-06-20', to: '2026-06-20' })).pageviews).toBe(7);
  expect((await site.owner.ok('GET', `${site.root}/audit-log`)).entries[0]).toMatchObject({
    action: 'site.replayed',
    summary: 'An operator replayed the events from 2026-06-10 to 2026-06-10',
  });
});

test('enriching again redoes what the log has the raw form of, and keeps the rest', async () => {
  const site = await product.addSite({ timezone: 'UTC' });
  await site.send(
    {
      path: '/a',
      referrer: 'https://shop.example.net/',
      user_agent: IPHONE,
      ip: '81.2.69.160',
      locale: 'en-GB',
      screen_width: 393,
      screen_height: 852,
    },
    { path: '/b', visitor_id: 'b', user_agent: null },
  );
  await site.owner.ok('POST', `${site.root}/mend/rules`, { kind: 'page_group', pattern: '/:letter' });
  await site.owner.ok('PATCH', site.root, { additional_domains: ['shop.example.net'] });
  await site.settle();
  // As older lists, or another tool, might have had it.
  await sql(site, `UPDATE events SET country = 'FR', browser = 'Old' WHERE OWN`);

  expect(await replay(site)).toMatchObject({ events: 0 });
  expect(await site.by('country')).toEqual({ FR: 2 });
  expect(await site.by('referrer')).toEqual({ 'shop.example.net': 1, null: 1 });

  expect(await replay(site, { enrich: true })).toMatchObject({ events: 1 });
  expect(await site.by('country')).toEqual({ GB: 1, FR: 1 });
  expect(await site.by('browser')).toEqual({ Safari: 1, Old: 1 });
  expect(await site.by('referrer')).toEqual({ null: 2 });
  expect(await site.by('locale')).toEqual({ 'en-GB': 1, null: 1 });
  expect(await site.by('screen')).toEqual({ '393x852': 1, null: 1 });
  expect(await site.by('page')).toEqual({ '/:letter': 2 });
});

test('a replay that is cut off goes on from its step, with reports readable and new events shown between', async () => {
  const site = await product.addSite({ timezone: 'UTC' });
  const views = Array.from({ length: 5000 }, (_, index) => ({
    visitor_id: `v${index >> 2}`,
    timestamp: at('12:00', `2026-06-${10 + (index % 12)}`),
  }));
  for (let index = 0; index < views.length; index += 1000) await site.post(views.slice(index, index + 1000));
  await site.settle();
  const june = { from: '2026-06-01', to: '2026-06-30' };
  const before = await site.metrics(june);

  let id = '';
  await product.app.restart(async () => {
    await sql(site, 'DELETE FROM visits WHERE OWN');
    const driver = new ReplayDriver(database, null, AbortSignal.abort());
    const job = await driver.start(site.id, { kind: 'rebuild', enrich: false });
    await expect(driver.finish(job, () => {})).rejects.toMatchObject({ name: 'AbortError' });
    expect(await driver.start(site.id, { kind: 'rebuild', enrich: false })).toMatchObject({
      id: job.id,
      isNew: false,
    });
    id = job.id;
    // The server is to find it where it stands, and leave it there for now.
    await sql(site, `UPDATE replays SET due_at = 'infinity' WHERE OWN`);
  });
  const [{ count }] = await sql(site, 'SELECT count(*) FROM visits WHERE OWN');
  expect(count).toBeGreaterThan(0);
  expect(count).toBeLessThan(5000);
  expect(await site.pipeline()).toMatchObject({
    pending: 1,
    rebuilding: true,
    rebuild_progress: (await read(id)).progress,
  });
  expect((await read(id)).progress).toBeGreaterThan(0);

  const july = { from: '2026-07-01', to: '2026-07-01' };
  await site.post([{ visitor_id: 'live', timestamp: at('12:00', july.from) }]);
  await until(
    async () => (await site.metrics(july)).visitors === 1,
    () => site.pipeline(),
  );

  await sql(site, 'UPDATE replays SET due_at = now() WHERE OWN');
  await until(
    async () => {
      expect(await site.metrics(june)).toEqual(before);
      return (await read(id)).finished_at;
    },
    () => read(id),
  );
  expect(await verify(site)).toMatchObject({ differing: 0 });
});

test('a step that fails shows its cause, holds up no new event, and is tried again', async () => {
  const site = await smallSite();
  await sql(site, `UPDATE events SET url = 'no address' WHERE OWN AND page = '/b'`);
  const { id } = await start(site, 'rebuild', { enrich: true });
  expect(
    await until(
      async () => (await read(id)).failure,
      () => read(id),
    ),
  ).toContain('Invalid URL');

  await site.post([{ visitor_id: 'live' }]);
  await until(
    async () => (await site.metrics()).visitors === 3,
    () => site.pipeline(),
  );
  await sql(site, `UPDATE events SET url = 'https://example.com/b' WHERE OWN AND page = '/b'`);
  await sql(site, 'UPDATE replays SET due_at = now() WHERE OWN');
  expect(await finished({ id })).toMatchObject({ failure: null, progress: 1 });
});

test('events that arrive during a verification are no difference', async () => {
  const site = await smallSite();
  let isSending = true;
  const sending = (async () => {
    for (let index = 0; isSending; index++) {
      const visitor_id = `v${index % 3}`;
      await site.post([
        { visitor_id, timestamp: Date.parse(at('13:00')) + index * 1000, properties: { revenue: 1 } },
      ]);
    }
  })();
  try {
    for (let round = 0; round < 2; round++) expect((await verify(site)).differences).toEqual([]);
  } finally {
    isSending = false;
    await sending;
  }
});

test('a request that cannot be met is refused with its cause', async () => {
  const site = await product.addSite();
  for (const [more, status, detail] of [
    [{ from: '2026-06-11', to: '2026-06-10' }, 400, 'to must not be before from.'],
    [{ from: '2026-02-30' }, 400, 'from must be a date such as 2026-06-10.'],
    [{ to: '9999-01-01' }, 400, 'to must lie in the years 1970 to 2199.'],
    [
      { kind: 'verify', enrich: true },
      400,
      'enrich goes only with a rebuild: a verification changes nothing.',
    ],
    [{ site: '00000000-0000-4000-8000-000000000000' }, 404, 'site is no site of this installation.'],
  ] as const) {
    const answer = await operator.call('POST', 'admin/replays', { site: site.id, kind: 'rebuild', ...more });
    expect(answer).toMatchObject({ status, body: { detail } });
  }
  expect(await replay(site)).toMatchObject({ days: 0 });
});

describe('the commands', () => {
  async function footfall(...args: string[]) {
    const printed = jest.spyOn(console, 'log').mockImplementation(() => {});
    const environment = jest.replaceProperty(process, 'env', {
      DATABASE_URL: product.app.config.databaseUrl,
    });
    // A command leaves its signal listeners for the end of its process, which here is that of all tests.
    const listening = jest.spyOn(process, 'on').mockReturnThis();
    const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
    addReplayCommands(program);
    try {
      await program.parseAsync(args, { from: 'user' });
      return { code: process.exitCode ?? 0, lines: printed.mock.calls.map(([line]) => line) };
    } finally {
      process.exitCode = undefined;
      printed.mockRestore();
      listening.mockRestore();
      environment.restore();
    }
  }

  test('verify and replay work with the server running, and without it', async () => {
    const site = await smallSite({ name: 'command.example' });
    async function tamperAndMend() {
      await sql(
        site,
        `UPDATE rollup_totals SET bounces = 5 WHERE OWN AND grain = 'hourly' AND starts_at = $2`,
        at('15:00'),
      );
      expect(await footfall('verify', 'https://Command.example/')).toEqual({
        code: 3,
        lines: [
          'rollups hourly 2026-06-10T15:00:00Z: bounces is 5, and the log gives 1',
          expect.stringContaining(`footfall replay ${site.id}`),
        ],
      });
      expect(await footfall('replay', site.id, '--from', THE_DAY.from, '--to', THE_DAY.to)).toEqual({
        code: 0,
        lines: [`command.example (${site.id}): rebuilt 1 day.`],
      });
      expect(await footfall('verify', site.id)).toEqual({
        code: 0,
        lines: [`command.example (${site.id}): compared 11 buckets. All agree with the log.`],
      });
    }
    await tamperAndMend();
    await product.app.restart(tamperAndMend);
  });

  test('they say what is wrong with their arguments', async () => {
    await Promise.all([
      product.addSite({ name: 'twice.example' }),
      product.addSite({ name: 'twice.example' }),
    ]);
    await expect(footfall('verify', 'twice.example')).rejects.toThrow(
      '2 sites have that domain. Name one by its id',
    );
    await expect(footfall('replay', 'nowhere.example')).rejects.toThrow(
      'No site has the id or domain "nowhere.example".',
    );
    await expect(footfall('replay')).rejects.toThrow('name one site, or give --all');
    await expect(footfall('replay', '--all', '--from', '10.06.2026')).rejects.toThrow(
      'Give a date such as 2026-06-10.',
    );
  });
});
