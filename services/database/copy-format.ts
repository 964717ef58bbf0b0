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

export const copyLines = (rows: CopyValue[][]): string =>
  rows.map((row) => `${row.map(field).join('\t')}\n`).join('');

export const timestamp = (ms: number): string => new Date(ms).toISOString();
