import fc from 'fast-check';
import { median } from './median';

test('the median is that of a full sort, also where a sample misleads', () => {
  const shapes = [
    (at: number) => at,
    (at: number) => (at * 7919) % 1009,
    (at: number) => (at % 3 ? at : -1),
    () => 5,
  ];
  const length = fc.oneof(
    fc.integer({ min: 1, max: 9 }),
    fc.constant(6000),
    fc.integer({ min: 3990, max: 9000 }),
  );
  fc.assert(
    fc.property(length, fc.constantFrom(...shapes), (length, shape) => {
      const values = Array.from({ length }, (_, at) => shape(at));
      const all = values.toSorted((a, b) => a - b);
      expect(median(values)).toBe((all[(length - 1) >> 1]! + all[length >> 1]!) / 2);
    }),
    { seed: 1 },
  );
  expect(median([])).toBeNull();
});
