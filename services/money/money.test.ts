import fc from 'fast-check';
import { isCurrency, toMajor, toMinor } from './money';

test.each([
  [19.99, 'USD', 1999],
  [1.005, 'USD', 101],
  [-1.005, 'USD', -101],
  [-0.001, 'USD', 0],
  [1e-7, 'USD', 0],
  [0.1 + 0.2, 'EUR', 30],
  [500, 'JPY', 500],
  [1.234, 'KWD', 1234],
  [1990.5, 'HUF', 199_050],
])('%d %s is %i minor units', (amount, currency, minor) => {
  expect(toMinor(amount, currency)).toBe(minor);
});

test('every whole amount of minor units survives the way out and back', () => {
  const minor = fc.integer({ min: -1e14, max: 1e14 });
  fc.assert(
    fc.property(
      minor,
      fc.constantFrom('USD', 'JPY', 'KWD'),
      (amount, code) => toMinor(toMajor(amount, code), code) === amount,
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test('withdrawn currencies are known, since history may hold them', () => {
  expect(['HRK', 'USD', 'usd', 'ABC'].map(isCurrency)).toEqual([true, true, false, false]);
});
