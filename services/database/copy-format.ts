/** Postgres's text format for COPY. */
export type CopyValue = string | number | boolean | Buffer | null | undefined;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

function field(value: CopyValue): string {
  if (value === null || value === undefined) return '\\N';
  if (typeof value === 'object') return `\\\\x${value.toString('hex')}`;
  return typeof value === 'string' ? value.replace(/[\\\t\n\r]/g, (found) => ESCAPES[found]!) : String(value);
}

export const copyLines = (rows: CopyValue[][]): string =>
  rows.map((row) => `${row.map(field).join('\t')}\n`).join('');

export const timestamp = (ms: number): string => new Date(ms).toISOString();
