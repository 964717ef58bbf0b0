/** Times in words. */
import { DateTime } from 'luxon';

/** In the reader's locale, and the site's zone. */
export const formatMoment = (
  timestamp: string,
  zone: string,
  format: Intl.DateTimeFormatOptions = DateTime.DATETIME_MED_WITH_SECONDS,
): string => DateTime.fromISO(timestamp, { zone }).toLocaleString(format);
