/** Postgres's text format for COPY. */
export type CopyValue = string | number | boolean | Buffer | null | undefined;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

const NEEDS_ESCAPE = /[\\\t\n\r]/;

function field(value: CopyValue): string {
  if (value === null || value === undefined) return '\\N';
  if (typeof value === 'object') return `\\\\x${value.toString('hex')}`;
  if (typeof value !== 'string') return String(value);
  // Testing first is several times quicker, and few values need escaping.
  return NEEDS_ESCAPE.test(value) ? value.replace(/[\\\t\n\r]/g, (found) => ESCAPES[found]!) : value;
}

const CHUNK_LENGTH = 256 * 1024;

/** In chunks, since all the rows together may be longer than a string can be. */
export function* copyLines(rows: CopyValue[][]): Generator<string> {
  let chunk = '';
  for (const row of rows) {
    chunk += `${row.map(field).join('\t')}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

export const timestamp = (ms: number): string => new Date(ms).toISOString();
