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

const digitsOf = (currency: string): number => DIGITS.get(currency) ?? 2;

/** Rounds half away from zero. The point is moved in decimal, since 1.005 × 100 is 100.49999999999999. */
export function toMinor(amount: number, currency: string): number {
  const [digits, exponent] = Math.abs(amount).toExponential().split('e');
  const minor = Math.round(Number(`${digits}e${Number(exponent) + digitsOf(currency)}`));
  return amount < 0 && minor > 0 ? -minor : minor;
}

export const toMajor = (minor: number, currency: string): number => minor / 10 ** digitsOf(currency);
