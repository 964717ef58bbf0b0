/** Postgres's text format for COPY. Every event passes through here, so it is written straight into bytes. */
import { DAY, HOUR, MINUTE, SECOND } from '../time/span';

export type CopyValue = string | number | boolean | Buffer | null | undefined;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const [TAB, NEW_LINE, SPACE, ZERO, BACKSLASH, DELETE] = [9, 10, 32, 48, 92, 127];

const FIRST_BYTES = 4 * 1024;
const CHUNK_BYTES = 128 * 1024;

// Testing first is several times quicker, and few values need escaping.
const escaped = (text: string): string =>
  /[\\\t\n\r]/.test(text) ? text.replace(/[\\\t\n\r]/g, (found) => ESCAPES[found]!) : text;

export class CopyChunk {
  private bytes = Buffer.allocUnsafe(FIRST_BYTES);
  private length = 0;
  private day = NaN;
  private date = '';

  /** With `isInstant`, a number is milliseconds since 1970. */
  field(value: CopyValue, isInstant = false): void {
    if (typeof value === 'string') this.text(value);
    else if (value === null || value === undefined) this.null();
    else if (typeof value === 'object') this.write(`\\\\x${value.toString('hex')}`);
    else if (typeof value === 'number' && isInstant) this.instant(value);
    else this.text(String(value));
    this.bytes[this.length++] = TAB;
  }

  /** Returns whether to take the chunk now, so that Postgres reads it while the next is written. */
  endRow(): boolean {
    this.bytes[this.length - 1] = NEW_LINE;
    return this.length >= CHUNK_BYTES;
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  take(): Buffer {
    const taken = Buffer.from(this.bytes.subarray(0, this.length));
    this.length = 0;
    return taken;
  }

  /** Rows come in runs of one day, whose date is then formatted once. */
  private instant(ms: number): void {
    const day = Math.floor(ms / DAY);
    if (day !== this.day)
      [this.day, this.date] = [day, timestamp(day * DAY).slice(0, -'00:00:00.000Z'.length)];
    this.text(this.date);
    const time = Math.floor(ms - day * DAY);
    this.digits(time / HOUR, 2, ':');
    this.digits((time % HOUR) / MINUTE, 2, ':');
    this.digits((time % MINUTE) / SECOND, 2, '.');
    this.digits(time % SECOND, 3, 'Z');
  }

  private digits(value: number, count: number, after: string): void {
    this.makeRoom(count + 1);
    for (let place = count - 1, rest = value | 0; place >= 0; place--, rest = (rest / 10) | 0)
      this.bytes[this.length + place] = ZERO + (rest % 10);
    this.length += count;
    this.bytes[this.length++] = after.charCodeAt(0);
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
        return this.write(escaped(value));
      bytes[start + index] = code;
    }
    this.length += value.length;
  }

  private write(text: string): void {
    this.makeRoom(text.length > CHUNK_BYTES ? Buffer.byteLength(text) : 3 * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  /** And for the tab that follows. */
  private makeRoom(size: number): void {
    if (this.length + size < this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * this.length + size + FIRST_BYTES);
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}

export function* copyChunks<Row>(
  rows: Iterable<Row>,
  writeFields: (row: Row, chunk: CopyChunk) => void,
): Generator<Buffer> {
  const chunk = new CopyChunk();
  for (const row of rows) {
    writeFields(row, chunk);
    if (chunk.endRow()) yield chunk.take();
  }
  if (!chunk.isEmpty) yield chunk.take();
}

export const copyLines = (rows: CopyValue[][]): Generator<Buffer> =>
  copyChunks(rows, (row, chunk) => row.forEach((value) => chunk.field(value)));

export const timestamp = (ms: number): string => new Date(ms).toISOString();
