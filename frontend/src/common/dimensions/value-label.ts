/** Dimensions and their values in words. */
import {
  DIMENSIONS,
  isPropertyDimension,
  PROPERTY_PREFIX,
  type Dimension,
} from '../../../../shared/catalogue';
import { countryName } from '../../../../shared/country-name';

const languages = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard' });

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const NAMERS: Partial<Record<Dimension, (code: string) => string | undefined>> = {
  country: countryName,
  locale: (code) => languages.of(code),
  device: capitalised,
  visitor_type: capitalised,
};

/** Whether the server holds codes, of which only the browser knows the names. */
export const isCoded = (dimension: Dimension): boolean => dimension === 'country' || dimension === 'locale';

export const dimensionLabel = (dimension: Dimension): string =>
  isPropertyDimension(dimension) ? dimension.slice(PROPERTY_PREFIX.length) : DIMENSIONS[dimension].label;

export function valueLabel(dimension: Dimension, value: string | null): string {
  if (value === null) return isPropertyDimension(dimension) ? 'Not set' : DIMENSIONS[dimension].missing;
  if (value.trim() === '') return '(empty)';
  try {
    return NAMERS[dimension]?.(value) ?? value;
  } catch {
    // Visitors send their own locale, and it need not be a well-formed one.
    return value;
  }
}
