import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import {
  GA4_CSV,
  lines,
  PLAUSIBLE,
  UMAMI,
  UMAMI_HEADER,
  umamiRow,
  zip,
} from '../../test/support/history-files';
import { sourceOf } from '../files/source';
import type { Figures } from '../reports/imported/figures';
import { ExportFiles } from './export-files';
import type { Tool } from './totals/layout';
import { readTotals } from './totals/totals-file';
import { toEvent } from './umami/to-event';
import { readUmami, type Fields, type Property } from './umami/umami-file';

const open = (file: string | Buffer, hints: object) =>
  ExportFiles.open(sourceOf('a.csv', Buffer.from(file)), hints, new AbortController().signal);
const roomy = { isFull: false, flush: async () => {} };

/** The sums by "day dimension value". */
async function totals(tool: Tool, file: string | Buffer, hints = {}) {
  const files = await open(file, hints);
  const sums: Record<string, Record<string, number>> = {};
  const add = (day: string, values: object, figures: Figures) => {
    for (const [dimension, value] of Object.entries(values)) {
      const sum = (sums[dimension ? `${day} ${dimension} ${value}` : day] ??= {});
      for (const [name, figure] of Object.entries(figures))
        if (figure !== undefined) sum[name] = (sum[name] ?? 0) + figure;
    }
  };
  await readTotals(tool, files, false, { ...roomy, add });
  return { sums, notes: files.notes.list() };
}
const google = async (...rows: string[]) => (await totals('google', lines(...rows))).sums;

async function umami(file: string | Buffer, hints = {}) {
  const events: { at: number; id: string; session: string; fields: Fields }[] = [];
  const details: unknown[] = [];
  await readUmami(await open(file, hints), {
    ...roomy,
    addEvent: (at, id, session, fields) => void events.push({ at, id, session, fields }),
    addProperty: (_id, property) => void details.push(property),
    addSession: (_id, fields) => void details.push(fields),
  });
  return { events, details };
}

test('daily totals read the same however a spreadsheet has saved them', async () => {
  const day = fc.record({
    offset: fc.nat(300),
    visitors: fc.integer({ min: 1, max: 3_000_000 }),
    page: fc.constantFrom('/', '/café', '/a,b;"c"'),
  });
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    locale: fc.constantFrom('en-US', 'en-GB', 'de-DE', 'fr-FR', 'sv-SE'),
    dateStyle: fc.constantFrom('short' as const, 'medium' as const, 'long' as const),
    minimumFractionDigits: fc.constantFrom(0, 2),
    encoding: fc.constantFrom('utf8', 'bom', 'utf16le', 'latin1'),
    hasClutter: fc.boolean(),
    closing: fc.constantFrom('', 'Total', 'Grand total', '(other)'),
    packing: fc.constantFrom('none', 'gzip', 'zip', 'twice'),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(day, { selector: ({ offset }) => offset, maxLength: 8 }),
      saving,
      async (days, how) => {
        const { locale, dateStyle, minimumFractionDigits, encoding } = how;
        // The last day settles the order of day and month.
        const all = [...days, { offset: 358, visitors: 5, page: '/' }].map((each) => ({
          ...each,
          date: new Date(Date.UTC(2025, 0, 1 + each.offset)),
        }));
        const number = (value: number) =>
          value.toLocaleString(locale, { minimumFractionDigits }).replace(/\s/g, '\u00a0');
        const style = locale === 'sv-SE' ? 'short' : dateStyle;
        const rows = all.map(({ date, page, visitors }) => [
          date.toLocaleDateString(locale, { dateStyle: style, timeZone: 'UTC' }),
          page,
          number(visitors),
        ]);
        const table = [
          ...(how.hasClutter ? [['# Saved by hand'], ['Pages of our site', '', ''], []] : []),
          ['Date', 'Page', 'Visitors'],
          ...(how.hasClutter ? [['', '', '']] : []),
          ...rows,
          ...(how.closing ? [[how.closing, '', number(1234)]] : []),
        ];
        const text = stringify(table, {
          delimiter: how.delimiter,
          record_delimiter: how.record_delimiter,
          quoted: how.quoted,
        });
        const isMarked = encoding === 'bom' || encoding === 'utf16le';
        const bytes = Buffer.from((isMarked ? '\ufeff' : '') + text, encoding === 'bom' ? 'utf8' : encoding);
        const packed = zip({
          'export/imported_pages.csv': bytes,
          '__MACOSX/export/._imported_pages.csv': '\0',
        });
        const file = {
          none: bytes,
          gzip: gzipSync(bytes),
          zip: packed,
          twice: zip({ 'Downloads/export.zip': packed }),
        }[how.packing];
        expect((await totals('plausible', file)).sums).toEqual(
          Object.fromEntries(
            all.map(({ date, page, visitors }) => [
              `${date.toISOString().slice(0, 10)} page ${page}`,
              { visitors },
            ]),
          ),
        );
      },
    ),
    { seed: 9, numRuns: 150 },
  );
});

test('a value far down a long file decides its encoding and the order of its dates', async () => {
  const rows = Array.from({ length: 9000 }, () => '01/02/2026,/plain,1');
  const { sums } = await totals(
    'plausible',
    Buffer.from(lines('date,page,visitors', ...rows, '01/13/2026,/café,2'), 'latin1'),
  );
  expect(sums).toEqual({
    '2026-01-02 page /plain': { visitors: 9000 },
    '2026-01-13 page /café': { visitors: 2 },
  });
});

test("the range in a file's name settles its dates", async () => {
  const file = zip({ 'imported_visitors_20260301_20260305.csv': lines('date,visitors', '03/02/2026,4') });
  expect((await totals('plausible', file)).sums).toEqual({ '2026-03-02': { visitors: 4 } });
});

test('a copy of a file in the archive doubles nothing', async () => {
  const [name, text] = Object.entries(PLAUSIBLE)[0]!;
  const { sums, notes } = await totals(
    'plausible',
    zip({ ...PLAUSIBLE, [name.replace('.', ' (1).')]: text }),
  );
  expect(sums).toEqual((await totals('plausible', zip(PLAUSIBLE))).sums);
  expect(notes).toEqual([expect.stringContaining('(1).csv repeats figures of an earlier table')]);
});

test("the tables of one of Google's reports join by day, and those without days are named", async () => {
  const range = ['# Start date: 20260301', '# End date: 20260302'];
  const { sums, notes } = await totals(
    'google',
    lines(
      ...['# Reports snapshot', ...range, 'Nth day,Active users', '0000,5', '0001,6', ''],
      ...[...range, 'Nth day,New users', '0000,1', ''],
      ...[...range, 'Country,Active users', 'France,9', ''],
      ...[...range, 'Audience name,Lifetime value', 'All Users,3', ''],
      ...[...range, 'Nth day,Sessions', '0000,7', '0001,8'],
    ),
  );
  expect(sums).toEqual({
    '2026-03-01': { visitors: 5, visits: 7 },
    '2026-03-02': { visitors: 6, visits: 8 },
  });
  expect(notes).toEqual([
    expect.stringContaining('row 10 of a.csv'),
    expect.stringContaining('it has no dates'),
  ]);
});

test("Google's rates, durations, countries and sources become Footfall's", async () => {
  expect((await totals('google', GA4_CSV)).sums['2026-03-14']).toEqual({
    visitors: 30,
    pageviews: 50,
    visits: 40,
    bounces: 34,
    visit_ms: 3_750_000,
  });
  expect(
    await google('Date;Sessions;Engagement rate;Average session duration', '20260301;200;62,5 %;1m 02s'),
  ).toEqual({
    '2026-03-01': { visits: 200, bounces: 75, visit_ms: 12_400_000 },
  });
  expect(
    Object.keys(
      await google(
        'Date,Country,Views',
        ...['Germany', 'Türkiye', 'United Kingdom', '(not set)'].map((name) => `20260301,${name},1`),
      ),
    ),
  ).toEqual(['DE', 'TR', 'GB', 'null'].map((code) => `2026-03-01 country ${code}`));
  expect(
    Object.keys(await google('Date,Session source / medium,Sessions', '20260301,google / organic,1')),
  ).toEqual(
    expect.arrayContaining([
      '2026-03-01 referrer google.com',
      '2026-03-01 channel_group Organic Search',
      '2026-03-01 utm_source null',
    ]),
  );
});

test.each([
  [['Date,Views', '01/02/2026,5'], 'row 2: "01/02/2026" may have the day or the month first'],
  [['Date,Views', '13/02/2026,5', '02/14/2026,5'], 'row 3: "02/14/2026" cannot be read with the day first'],
  [['Date;Views', '20260301;12.000'], 'row 2: "12.000" may have decimals or thousands'],
  [['Date,Views', '20260301,1,234'], 'row 2: there are more values than the header has columns'],
  [['Date,Sessions,Views', '20260301,4'], 'row 2: "20260301,4" ends before the column Views'],
  [['Date,Views', '20260301,5', '', '20260301,6'], 'row 4: "20260301" has its figures in row 2 already'],
  [['Date,Views', '20260301,5', ',6'], 'row 3: "" is not a date'],
  [['Date,Views', '20260231,5'], 'row 2: "20260231" is not a date'],
  [['Date,Views', '21990301,5'], 'row 2: "21990301" is read as 2199-03-01'],
  [['Date,Views', '20260301,-5'], 'row 2: "-5" is not a whole number'],
  [['Date,Views,Views', '20260301,5,6'], 'row 1: two columns are named Views'],
  [['Date,Views', '20260301,5', '"20260302,6'], 'row 3: a quotation mark is never closed'],
])('%j is refused by its row and cause', async (rows, message) => {
  await expect(google(...rows)).rejects.toThrow(`a.csv, ${message}`);
});

test.each(['20260301.0', '"20,260,301"', '20.260.301', '20 260 301'])(
  '%s is a date that was saved as a number',
  async (date) => expect(await google('Date,Views', `${date},5`)).toEqual({ '2026-03-01': { pageviews: 5 } }),
);

test('what is assumed of a row is said', async () => {
  const { sums, notes } = await totals(
    'google',
    lines('Date,Country,Views', '20260301,France,n/a', '20260301,Nar\0nia,3', ',,3'),
  );
  expect(sums).toEqual({
    '2026-03-01 country FR': { pageviews: 0 },
    '2026-03-01 country null': { pageviews: 3 },
  });
  expect(notes).toEqual([
    'A figure that is blank counts as 0: a.csv, row 2.',
    'A country that Footfall does not know counts as Unknown: a.csv, row 3.',
    'Left out as a total, a note or a row of no day: a.csv, row 4.',
  ]);
});

test('a file of another kind is told so', async () => {
  await expect(totals('plausible', GA4_CSV)).rejects.toThrow('Found no daily figures');
  await expect(totals('plausible', lines('date,visitors,bounce_rate', '2026-03-01,1,50'))).rejects.toThrow(
    'quick export',
  );
  await expect(umami(zip(PLAUSIBLE))).rejects.toThrow('Found no events');
  await expect(umami(zip({ '[Content_Types].xml': '' }))).rejects.toThrow('This is a workbook');
  await expect(umami(gzipSync(UMAMI['website_event.csv']).subarray(0, 200))).rejects.toThrow(
    'a.csv: It is damaged',
  );
});

describe('Umami', () => {
  test.each([
    '2026-03-14 15:04:05',
    '2026-03-14T15:04:05.000Z',
    '2026-03-14 16:04:05+01',
    '2026-03-14 09:34:05 -05:30',
    '3/14/2026 3:04:05 PM',
    '14.03.2026 15:04:05',
    '"Mar 14, 2026, 3:04:05 p.m."',
    '46095.6278356481',
    '1773500645',
  ])('reads the time %s', async (time) => {
    const { events } = await umami(lines(UMAMI_HEADER, umamiRow(1, 1, time)));
    expect(new Date(events[0]!.at).toISOString()).toBe('2026-03-14T15:04:05.000Z');
  });

  test('refuses a date without its time, and asks which of two websites is meant', async () => {
    await expect(umami(lines(UMAMI_HEADER, umamiRow(1, 1, '2026-03-14')))).rejects.toThrow(
      'row 2: "2026-03-14" is not a date with a time',
    );
    const file = lines(
      UMAMI_HEADER,
      umamiRow(1, 1, '2026-03-14 10:00'),
      umamiRow(2, 2, '2026-03-14 10:00', { website: 'other', path: '/b' }),
    );
    await expect(umami(file)).rejects.toMatchObject({ option: 'website_id' });
    expect((await umami(file, { website_id: 'other' })).events).toMatchObject([{ fields: { path: '/b' } }]);
  });

  test("reads the tables of one's own database", async () => {
    const { events, details } = await umami(
      zip({
        'website_event.csv': lines(
          'event_id,website_id,session_id,created_at,url_path,event_type,event_name',
          'e1,w,s1,2026-03-14 10:00:00.25+00,/,2,buy',
          'e2,w,s1,2026-03-14 10:00:01+00,/,5,',
        ),
        'session.csv': lines('session_id,website_id,browser,subdivision1', 's1,w,firefox,DE-BY'),
        'event_data.csv': lines(
          'website_id;website_event_id;data_key;string_value;number_value;data_type',
          'w;e1;revenue;19,9;19,9;2',
          'w;e1;gift;TRUE;;3',
        ),
      }),
    );
    expect(events).toEqual([
      {
        at: Date.parse('2026-03-14T10:00:00.250Z'),
        id: 'e1',
        session: 's1',
        fields: { path: '/', name: 'buy' },
      },
    ]);
    expect(details).toEqual([{ browser: 'firefox', region: 'DE-BY' }, ['revenue', 19.9], ['gift', true]]);
  });

  const eventOf = (fields: Fields, properties: Property[] = []) =>
    toEvent({ at: 0, id: 'e', session: 's', fields, properties }, 'example.com', 'i');

  test('any row makes a valid address', () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.webUrl());
    fc.assert(
      fc.property(fc.record({ hostname: text, path: text, query: text, utm_source: text }), (fields) =>
        URL.canParse(eventOf(fields).url),
      ),
      { seed: 9, numRuns: 300 },
    );
    expect(eventOf({ path: '/a#b', query: 'x=1', utm_source: 'a b' }).url).toBe(
      'https://example.com/a?x=1&utm_source=a%20b#b',
    );
  });

  test('revenue counts only with a real currency, and outlasts the limit on properties', () => {
    const many = Array.from({ length: 60 }, (_, index): Property => [`p${index}`, index]);
    const { properties } = eventOf({}, [...many, ['revenue', '5.50'], ['currency', 'eur']]);
    expect([properties!.revenue, Object.keys(properties!).length]).toEqual([5.5, 50]);
    expect(
      eventOf({}, [
        ['revenue', 5],
        ['currency', 'coins'],
      ]).properties!.revenue,
    ).toBe('5');
  });
});
