/**
 * Millions of rows of numbers, grouped by visitor in two steps that both stay within the processor's cache. A row is
 * first put on a page of its visitor's group. One group at a time is then sorted by visitor, and read.
 */
const GROUP_BITS = 12;
/** The visitors of one group have consecutive numbers. */
export const GROUP_SIZE = 1 << GROUP_BITS;
const PAGE_ROWS = 128;
/** Pages are cut from blocks of so many rows. */
const BLOCK_BITS = 15;
const IN_BLOCK = (1 << BLOCK_BITS) - 1;

interface Block {
  /** Each row's visitor, counted from the first of their group. */
  members: Uint16Array;
  cells: Float64Array;
}

export class VisitorRows {
  private size = 0;
  private readonly blocks: Block[] = [];
  private pagedRows = 0;
  private mostPages = 0;
  /** By group: the first row of each of its pages, and the row after its last. */
  private readonly pages: number[][];
  private readonly ends: Int32Array;

  /** The open group's cells, and where each member's rows start. */
  private sorted = new Float64Array(0);
  private readonly starts = new Int32Array(GROUP_SIZE + 2);

  constructor(
    lastVisitor: number,
    private readonly width: number,
  ) {
    this.pages = Array.from({ length: (lastVisitor >> GROUP_BITS) + 1 }, () => []);
    this.ends = new Int32Array(this.pages.length);
  }

  /** With room to open the largest group. */
  get bytes(): number {
    const { size, width, mostPages } = this;
    const cells = (size + Math.min(size, mostPages * PAGE_ROWS)) * width;
    return size * Uint16Array.BYTES_PER_ELEMENT + cells * Float64Array.BYTES_PER_ELEMENT;
  }

  /** The first column is the visitor, and `width` more follow. */
  add([visitors, ...columns]: Float64Array[]): void {
    const { blocks, ends, width } = this;
    this.size += visitors!.length;
    for (let index = 0; index < visitors!.length; index++) {
      const visitor = visitors![index]! | 0;
      const group = visitor >> GROUP_BITS;
      const row = ends[group]! % PAGE_ROWS === 0 ? this.newPage(group) : ends[group]!;
      ends[group] = row + 1;
      const { members, cells } = blocks[row >> BLOCK_BITS]!;
      const at = row & IN_BLOCK;
      members[at] = visitor & (GROUP_SIZE - 1);
      for (let column = 0; column < width; column++) cells[at * width + column] = columns[column]![index]!;
    }
  }

  has(group: number): boolean {
    return this.pages[group]!.length > 0;
  }

  /** Makes a group's rows readable, in place of the last one's. */
  open(group: number): void {
    const { starts, width } = this;
    // A counting sort. Each member's count stands two places on, and filling their rows moves it into place.
    starts.fill(0);
    this.eachPage(group, ({ members }, from, to) => {
      for (let at = from; at < to; at++) starts[members[at]! + 2]!++;
    });
    for (let member = 2; member < starts.length; member++) starts[member]! += starts[member - 1]!;

    const length = starts.at(-1)! * width;
    if (this.sorted.length < length) this.sorted = new Float64Array(length);
    const { sorted } = this;
    this.eachPage(group, ({ members, cells }, from, to) => {
      for (let at = from; at < to; at++) {
        const first = starts[members[at]! + 1]!++ * width;
        for (let column = 0; column < width; column++) sorted[first + column] = cells[at * width + column]!;
      }
    });
  }

  /** The first row of a visitor of the open group. */
  startOf(visitor: number): number {
    return this.starts[visitor & (GROUP_SIZE - 1)]!;
  }

  /** The row after their last. */
  endOf(visitor: number): number {
    return this.starts[(visitor & (GROUP_SIZE - 1)) + 1]!;
  }

  cell(row: number, column: number): number {
    return this.sorted[row * this.width + column]!;
  }

  /**
   * Ends its use. An idle process may not collect old objects for a long time, so the memory is handed to new
   * ones, which the next small collection frees.
   */
  release(): void {
    const arrays = [this.sorted, ...this.blocks.flatMap(({ members, cells }) => [members, cells])];
    const buffers = arrays.map(({ buffer }) => buffer as ArrayBuffer);
    structuredClone(buffers, { transfer: buffers });
  }

  private newPage(group: number): number {
    const first = this.pagedRows;
    this.pagedRows += PAGE_ROWS;
    if ((first & IN_BLOCK) === 0) {
      const rows = IN_BLOCK + 1;
      this.blocks.push({ members: new Uint16Array(rows), cells: new Float64Array(rows * this.width) });
    }
    this.mostPages = Math.max(this.mostPages, this.pages[group]!.push(first));
    return first;
  }

  private eachPage(group: number, read: (block: Block, from: number, to: number) => void): void {
    for (const first of this.pages[group]!) {
      const from = first & IN_BLOCK;
      read(this.blocks[first >> BLOCK_BITS]!, from, from + Math.min(PAGE_ROWS, this.ends[group]! - first));
    }
  }
}
