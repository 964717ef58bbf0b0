import fc from 'fast-check';
import { mergeSheets, SheetDraft } from '../../rollup/sheet';
import { visitorSet } from '../../rollup/visitor-set';
import type { Ranking } from '../query';
import { topValues } from './top-values';

type View = [value: string | null, visitor: number];

function sheetOf(views: View[]) {
  const draft = new SheetDraft(visitorSet);
  for (const [value, visitor] of views) draft.line(value).members.push(visitor);
  return draft.finish();
}

async function rank(sheets: ReturnType<typeof sheetOf>[], ranking: Partial<Ranking>) {
  let read = 0;
  const { rows } = await topValues(
    sheets.map(({ figures }) => figures),
    { dimension: 'page', sort: 'visitors', order: 'desc', limit: 10, offset: 0, search: '', ...ranking },
    async (locations) => {
      read += locations.length;
      return locations.map(({ sheet, from, to }) => sheets[sheet]!.sets.subarray(from, to));
    },
  );
  return { rows: rows.map(({ value, visitors }) => [value, visitors]), read };
}

test('any page of the ranking equals brute force, from separate and from merged sheets', async () => {
  // Some values are common enough for a bitmap, and some visitors return in every sheet.
  const value = fc.oneof(fc.constantFrom(null, 'a', '\uffff', '😀'), fc.nat(40).map(String));
  const views = fc.array(fc.tuple(value, fc.oneof(fc.nat(5), fc.nat(200_000))), {
    maxLength: 700,
    size: 'max',
  });
  const page = fc.record({
    order: fc.constantFrom<Ranking['order']>('asc', 'desc'),
    limit: fc.integer({ min: 1, max: 12 }),
    offset: fc.nat(45),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(views, { minLength: 1, maxLength: 6 }), page, async (buckets, ranking) => {
      const all = buckets.flat();
      const byValue = (a: string | null, b: string | null) =>
        a === null ? 1 : b === null ? -1 : Buffer.compare(Buffer.from(a), Buffer.from(b));
      const expected = [...new Set(all.map(([each]) => each))]
        .map(
          (each) =>
            [each, new Set(all.filter((view) => view[0] === each).map((view) => view[1])).size] as const,
        )
        .sort((a, b) => (ranking.order === 'asc' ? a[1] - b[1] : b[1] - a[1]) || byValue(a[0], b[0]))
        .slice(ranking.offset, ranking.offset + ranking.limit);
      const sheets = buckets.map(sheetOf);
      expect((await rank(sheets, ranking)).rows).toEqual(expected);
      expect((await rank([mergeSheets(sheets)], ranking)).rows).toEqual(expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('the long tail is never read', async () => {
  const bucket = (number: number): View[] => [
    ...Array.from({ length: 50 }, (_, index): View => ['top', number * 25 + index]),
    ...Array.from({ length: 1000 }, (_, index): View => [`tail ${index}`, number]),
  ];
  const { rows, read } = await rank([0, 1, 2].map(bucket).map(sheetOf), { limit: 1 });
  expect(rows).toEqual([['top', 100]]);
  expect(read).toBeLessThan(30);
});
