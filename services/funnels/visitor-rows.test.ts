import fc from 'fast-check';
import { GROUP_SIZE, VisitorRows } from './visitor-rows';

const LAST = 3 * GROUP_SIZE;
const edge = fc.constantFrom(0, 1, GROUP_SIZE - 1, GROUP_SIZE, LAST - 1, LAST);
// Runs that end on a page's last row, just past it, and past a block.
const length = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.constantFrom(127, 128, 129, 256, 17_000));
const runs = fc.array(fc.tuple(fc.oneof(edge, fc.integer({ min: 0, max: LAST })), length), { maxLength: 12 });

test('each visitor gets back their own rows, whole, across groups, pages and blocks', () => {
  fc.assert(
    fc.property(runs, (runs) => {
      const rows = new VisitorRows(LAST, 2);
      const sent = new Map<number, number[]>();
      let serial = 0;
      for (const [visitor, length] of runs) {
        const serials = Float64Array.from({ length }, () => serial++);
        rows.add([serials.map(() => visitor), serials, serials.map((each) => -each - 1)]);
        sent.set(visitor, [...(sent.get(visitor) ?? []), ...serials]);
      }

      const read = new Map<number, number[]>();
      for (let visitor = 0; visitor <= LAST; visitor++) {
        if (visitor % GROUP_SIZE === 0) rows.open(visitor / GROUP_SIZE);
        const own: number[] = [];
        for (let row = rows.startOf(visitor); row < rows.endOf(visitor); row++)
          own.push(rows.cell(row, 0) + rows.cell(row, 1) === -1 ? rows.cell(row, 0) : NaN);
        if (own.length > 0) read.set(visitor, own);
      }
      expect(JSON.stringify([...read])).toBe(JSON.stringify([...sent].sort(([a], [b]) => a - b)));
    }),
    { seed: 1, numRuns: 50 },
  );
});
