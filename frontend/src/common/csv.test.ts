import fc from 'fast-check';
import { toCsv } from './csv';

const cell = async (value: string | number | null) => (await toCsv(['h'], [[value]])).slice(4, -2);

test('writes a byte order mark, the header and the rows', async () => {
  expect(
    await toCsv(
      ['Page', 'Revenue'],
      [
        ['/é, "x"', -12.5],
        [null, 0],
      ],
    ),
  ).toBe('\uFEFFPage,Revenue\r\n"/é, ""x""",-12.5\r\n,0\r\n');
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1', "'  =1"],
  ['a;=1', '"a;=1"'],
  ['a\n=1', '"a\n=1"'],
  ['a=1', 'a=1'],
])('the text %j is written as %j', async (text, written) => {
  expect(await cell(text)).toBe(written);
});

test('no text starts a formula, and every number reads back', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@ \t\r\n",;a1') });
  await fc.assert(
    fc.asyncProperty(text, fc.integer(), async (value, cents) => {
      expect(await cell(value)).not.toMatch(/^"?\s*[=+\-@]/);
      expect(Number(await cell(cents / 100))).toBe(cents / 100);
    }),
    { seed: 3 },
  );
});
