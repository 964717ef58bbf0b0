import { DAY } from './span';

// A space in place of the offset's sign is a "+" that went into a query string unescaped.
const INSTANT =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+ -])(\d\d)(?::?(\d\d))?)$/i;

/** As `toISOString` writes it, on a day that every month has. */
const PLAIN_INSTANT =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?Z$/;

/** The day of a `YYYY-MM-DD` date, counted from 1970-01-01, or `null` if there is no such date. */
export function parseDate(text: string): number | null {
  const at = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // Date.parse() rolls 30 February over into March.
  return !Number.isNaN(at) && new Date(at).getUTCDate() === Number(text.slice(8)) ? at / DAY : null;
}

/** Reads RFC 3339, also as databases print it. Without an offset a time is ambiguous, and gives `null`. */
export function parseInstant(text: string): number | null {
  if (PLAIN_INSTANT.test(text)) return Date.parse(text);
  const match = INSTANT.exec(text.trim());
  if (!match || parseDate(match[1]!) === null) return null;
  const [, date, time, sign, hours = '00', minutes = '00'] = match;
  const at = Date.parse(`${date}T${time}${sign === '-' ? '-' : '+'}${hours}:${minutes}`);
  return Number.isNaN(at) ? null : at;
}
