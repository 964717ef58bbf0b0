import fc from 'fast-check';
import { narrowedTo, readFilters, sameFilters } from './filter-list';

const is = (dimension: any, ...values: any[]) => ({ dimension, operator: 'is' as const, values });
const read = (given: unknown) => readFilters(JSON.stringify(given));
const phone = is('device', 'mobile');

test.each([null, '', ' ', '[]'])('%j is no filter, and no fault', (text) => {
  expect(readFilters(text)).toEqual({ filters: [], damaged: false });
});

test('a filter written by hand reads like a clean one', () => {
  expect(read({ ...phone, values: 'mobile', extra: 1 })).toEqual({ filters: [phone], damaged: false });
  expect(read([phone, phone, is('property:n', 1, '1', null)])).toEqual({
    filters: [phone, is('property:n', '1', null)],
    damaged: false,
  });
});

test.each([
  null,
  7,
  is('constructor', 'x'),
  is('property:', 'x'),
  is('page'),
  is('page', {}),
  { ...phone, operator: '=' },
])('%j is left out, and that is said', (bad) =>
  expect(read([bad, phone])).toEqual({ filters: [phone], damaged: true }),
);

test('a cut link and too many filters are faults', () => {
  expect(readFilters('[{"dimension":"dev')).toEqual({ filters: [], damaged: true });
  const many = Array.from({ length: 21 }, (_, index) => is('page', `/${index}`));
  expect(read(many)).toEqual({ filters: many.slice(0, 20), damaged: true });
});

test('whatever is read can be written and read again with no loss', () => {
  const filter = fc.record({
    dimension: fc.constantFrom('page', 'property:a', 'nope'),
    operator: fc.constantFrom('is', 'regex', 'nope'),
    values: fc.jsonValue({ maxDepth: 1 }),
  });
  fc.assert(
    fc.property(fc.array(fc.oneof(filter, fc.jsonValue())), (given) => {
      const { filters } = read(given);
      expect(read(filters)).toEqual({ filters, damaged: false });
    }),
    { seed: 4 },
  );
});

test('a clicked value replaces its like, but events add up', () => {
  expect(narrowedTo([is('country', 'DE', 'FR'), phone], 'country', 'FR')).toEqual([
    phone,
    is('country', 'FR'),
  ]);
  expect(narrowedTo([is('goal', 'A')], 'goal', 'B')).toEqual([is('goal', 'A'), is('goal', 'B')]);
  expect(narrowedTo([is('goal', 'A')], 'goal', 'A')).toEqual([is('goal', 'A')]);
});

test('order does not tell filters apart, but a missing value is not the word null', () => {
  expect(sameFilters([phone, is('os', 'a', 'b')], [is('os', 'b', 'a'), phone])).toBe(true);
  expect(sameFilters([is('os', null)], [is('os', 'null')])).toBe(false);
});
