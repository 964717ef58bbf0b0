import fc from 'fast-check';
import { formatDuration, formatMoney, shortCount, shortMoney } from '../../common/format';
import { alignedAxes, axisFor } from './axis';
import { changeOf, isComparable } from './change';

test.each([
  ['visitors', 150, 100, 50, 'better'],
  ['visitors', 2, 3, -33.3, 'worse'],
  ['visitors', 5, 0, 100, 'better'],
  ['visitors', 0, 0, 0, 'same'],
  ['bounce_rate', 30, 40, -25, 'better'],
  ['bounce_rate', 50, 40, 25, 'worse'],
  ['revenue', 50, -50, 200, 'better'],
  ['revenue', -20, 0, -100, 'worse'],
] as const)('%s of %d after %d is a change of %d, and %s', (metric, current, previous, percent, verdict) => {
  expect(changeOf(metric, current, previous)).toEqual({ percent, verdict });
});

test('rates are not compared with a period that had no visitors, but sums are', () => {
  const [busy, empty] = [{ visitors: 4 }, { visitors: 0 }] as any[];
  expect(isComparable('bounce_rate', busy, busy)).toBe(true);
  expect(isComparable('bounce_rate', busy, empty)).toBe(false);
  expect(isComparable('revenue_per_visitor', empty, busy)).toBe(false);
  expect(isComparable('revenue', busy, empty)).toBe(true);
});

test('an axis holds zero and every value, and counts get whole steps', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -1e6, max: 1e9 })),
      fc.constantFrom('count', 'money', 'duration', 'percent'),
      (values, format) => {
        const { min, max, step } = axisFor(values, format);
        expect(min).toBeLessThanOrEqual(Math.min(0, ...values));
        expect(max).toBeGreaterThanOrEqual(Math.max(0, ...values));
        if (format === 'count') expect(Number.isInteger(step)).toBe(true);
      },
    ),
    { seed: 1 },
  );
  expect(axisFor([12, 68], 'count')).toEqual({ min: 0, max: 75, step: 15 });
});

test('a refund lowers the floor of every axis, so that all bars start at one zero', () => {
  const axes = alignedAxes([
    { values: [12, 68], format: 'count' },
    { values: [-40, 1900], format: 'money' },
  ]);
  expect(axes).toEqual([
    { min: -20, max: 80, step: 20 },
    { min: -500, max: 2000, step: 500 },
  ]);
});

test('figures are shortened, and money keeps the decimals of its currency', () => {
  expect([999, 1250, 999_999, 2_400_000_000].map(shortCount)).toEqual(['999', '1.3K', '1M', '2.4B']);
  expect([49, 49.5, 12_345, -0.001].map((sum) => shortMoney(sum, 'USD'))).toEqual([
    '$49',
    '$49.50',
    '$12.3K',
    '$0',
  ]);
  expect(formatMoney(1200, 'JPY')).toBe('¥1,200');
  expect([0, 59.6, 3725].map(formatDuration)).toEqual(['0s', '1m 0s', '1h 2m']);
});
