import { Problem } from './problem';

// Text decoded from UTF-8 can hold NUL or a surrogate half only through one of these escapes.
const SUSPECT_ESCAPE = /\\u(?:0000|d[89a-f])/i;

// Every escape is matched, so that an escaped backslash or a whole pair is never taken for one of them.
const ESCAPE = /\\(?:ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|(u0000|ud[89a-f][\da-f]{2})|.)/gi;

const mend = (json: string): string =>
  json.includes('\\u') && SUSPECT_ESCAPE.test(json)
    ? json.replace(ESCAPE, (escape, bad) => (bad ? '\ufffd' : escape))
    : json;

/** Parses a caller's JSON. Characters that Postgres cannot store are replaced here, for every route. */
export function parseJson(text: string, field: string): unknown {
  try {
    return JSON.parse(mend(text.replace(/^\ufeff/, '')));
  } catch (error) {
    throw Problem.field(field, `is not valid JSON: ${(error as Error).message}`);
  }
}
