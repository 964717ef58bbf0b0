/** A dimension's value in words. */
import { DIMENSIONS, type NamedDimension } from '../../../../shared/catalogue';

const countries = new Intl.DisplayNames('en', { type: 'region' });
const languages = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });

const NAMERS: Partial<Record<NamedDimension, (code: string) => string | undefined>> = {
  country: (code) => countries.of(code),
  locale: (code) => languages.of(code),
  device: (kind) => kind.charAt(0).toUpperCase() + kind.slice(1),
};

/** Whether the server holds codes, of which only the browser knows the names. */
export const isCoded = (dimension: NamedDimension): boolean =>
  dimension === 'country' || dimension === 'locale';

export function valueLabel(dimension: NamedDimension, value: string | null): string {
  if (value === null) return DIMENSIONS[dimension].missing;
  try {
    return NAMERS[dimension]?.(value) ?? value;
  } catch {
    // Visitors send their own locale, and it need not be a well-formed one.
    return value;
  }
}
