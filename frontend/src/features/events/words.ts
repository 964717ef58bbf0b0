/** Times and places in words. */
import { DateTime } from 'luxon';

const countries = new Intl.DisplayNames('en', { type: 'region' });

export const countryName = (code: string): string => (/^[A-Z]{2}$/.test(code) && countries.of(code)) || code;

/** In the reader's locale, and the site's zone. */
export const formatMoment = (
  timestamp: string,
  zone: string,
  format: Intl.DateTimeFormatOptions = DateTime.DATETIME_MED_WITH_SECONDS,
): string => DateTime.fromISO(timestamp, { zone }).toLocaleString(format);
