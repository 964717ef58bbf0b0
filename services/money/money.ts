/** Money is held in whole minor units, such as cents. The API speaks in major ones. */
import { data } from 'currency-codes';

const DIGITS = new Map(data.map(({ code, digits }) => [code, digits]));

/** Codes that are newer than the ISO list, or withdrawn from it, take their decimals from Node's own tables. */
for (const currency of Intl.supportedValuesOf('currency')) {
  if (DIGITS.has(currency)) continue;
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  DIGITS.set(currency, format.resolvedOptions().maximumFractionDigits ?? 2);
}

export const isCurrency = (code: string): boolean => DIGITS.has(code);

export const digitsOf = (currency: string): number => DIGITS.get(currency) ?? 2;

/** Rounds half away from zero. The point is moved in decimal, since 1.005 × 100 is 100.49999999999999. */
export function toMinor(amount: number, currency: string): number {
  const [digits, exponent] = Math.abs(amount).toExponential().split('e');
  const minor = Math.round(Number(`${digits}e${Number(exponent) + digitsOf(currency)}`));
  return amount < 0 && minor > 0 ? -minor : minor;
}

export const toMajor = (minor: number, currency: string): number => minor / 10 ** digitsOf(currency);

/** Splits an amount that is not negative by largest remainder, so that the parts add up to it. Ties go to the first. */
export function apportion(amount: number, weights: bigint[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0n);
  if (total === 0n) return weights.map((_, index) => (index === 0 ? amount : 0));
  const parts = weights.map((weight) => {
    const exact = BigInt(amount) * weight;
    return { whole: Number(exact / total), remainder: exact % total };
  });
  const left = parts.reduce((rest, { whole }) => rest - whole, amount);
  for (const part of parts.toSorted((a, b) => Number(b.remainder - a.remainder)).slice(0, left)) part.whole++;
  return parts.map(({ whole }) => whole);
}
