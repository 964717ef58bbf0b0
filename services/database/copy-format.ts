/** Postgres's text format for COPY. Every event passes through here, so it is written straight into bytes. */
export type CopyValue = string | number | boolean | Buffer | null | undefined;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const [TAB, NEW_LINE, SPACE, BACKSLASH, DELETE] = [9, 10, 32, 92, 127];

const FIRST_BYTES = 4 * 1024;
const CHUNK_BYTES = 128 * 1024;

export class CopyChunk {
  private bytes = Buffer.allocUnsafe(FIRST_BYTES);
  private length = 0;

  field(value: CopyValue): void {
    if (typeof value === 'string') this.text(value);
    else if (value === null || value === undefined) this.null();
    else if (typeof value === 'object') this.write(`\\\\x${value.toString('hex')}`);
    else this.text(String(value));
    this.bytes[this.length++] = TAB;
  }

  endRow(): void {
    this.bytes[this.length - 1] = NEW_LINE;
  }

  get size(): number {
    return this.length;
  }

  take(): Buffer {
    const taken = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return taken;
  }

  private null(): void {
    this.makeRoom(2);
    this.bytes[this.length++] = BACKSLASH;
    this.bytes[this.length++] = 'N'.charCodeAt(0);
  }

  /** For short, plain text a loop is several times quicker than a call into Buffer. */
  private text(value: string): void {
    this.makeRoom(value.length);
    const { bytes, length: start } = this;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      if (code < SPACE || code === BACKSLASH || code > DELETE || index > 200)
        return this.write(value.replace(/[\\\t\n\r]/g, (found) => ESCAPES[found]!));
      bytes[start + index] = code;
    }
    this.length += value.length;
  }

  private write(escaped: string): void {
    this.makeRoom(escaped.length > CHUNK_BYTES ? Buffer.byteLength(escaped) : 3 * escaped.length);
    this.length += this.bytes.write(escaped, this.length);
  }

  /** And for the tab that follows. */
  private makeRoom(size: number): void {
    if (this.length + size < this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * this.length + size + FIRST_BYTES);
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}

/** In chunks, so that Postgres reads one while the next is written. `write` gives a row's fields. */
export function* copyChunks<Row>(
  rows: Row[],
  write: (row: Row, chunk: CopyChunk) => void,
): Generator<Buffer> {
  const chunk = new CopyChunk();
  for (const row of rows) {
    write(row, chunk);
    chunk.endRow();
    if (chunk.size >= CHUNK_BYTES) yield chunk.take();
  }
  if (chunk.size > 0) yield chunk.take();
}

export const copyLines = (rows: CopyValue[][]): Generator<Buffer> =>
  copyChunks(rows, (row, chunk) => row.forEach((value) => chunk.field(value)));

const MINUTE = 60_000;
let lastMinute = { number: NaN, text: '' };

/** Rows come in runs of nearly one time, so only the seconds are formatted for each. */
export function timestamp(ms: number): string {
  const number = Math.floor(ms / MINUTE);
  if (number !== lastMinute.number)
    lastMinute = { number, text: new Date(number * MINUTE).toISOString().slice(0, -'00.000Z'.length) };
  const digits = String(100_000 + Math.floor(ms - number * MINUTE));
  return `${lastMinute.text}${digits.slice(1, 3)}.${digits.slice(3)}Z`;
}
