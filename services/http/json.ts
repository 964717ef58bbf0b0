import { storable } from '../database/storable';
import { Problem } from './problem';

// Text decoded from UTF-8 can hold NUL or a surrogate half only through one of these escapes.
const SUSPECT_ESCAPE = /\\u(?:0000|d[89a-f])/i;

function mend(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [storable(key), inner]));
}

/** Parses a caller's JSON. Characters that Postgres cannot store are replaced here, for every route. */
export function parseJson(text: string, field: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''), SUSPECT_ESCAPE.test(text) ? mend : undefined);
  } catch (error) {
    throw Problem.field(field, `is not valid JSON: ${(error as Error).message}`);
  }
}
