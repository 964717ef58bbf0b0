const BLOCK_BITS = 14;
const BLOCK_ROWS = 1 << BLOCK_BITS;
const IN_BLOCK = BLOCK_ROWS - 1;

/**
 * Millions of rows of numbers, grouped by visitor without a sort: each row links to its visitor's one before.
 * Rows count from 1, so that 0 ends a chain.
 */
export class VisitorRows {
  size = 0;
  private readonly latest: Int32Array;
  private readonly links: Int32Array[] = [];
  private readonly cells: Float64Array[] = [];

  constructor(
    lastVisitor: number,
    private readonly width: number,
  ) {
    this.latest = new Int32Array(lastVisitor + 1);
  }

  get bytes(): number {
    return this.size * (Int32Array.BYTES_PER_ELEMENT + this.width * Float64Array.BYTES_PER_ELEMENT);
  }

  /** The first column is the visitor, and `width` more follow. */
  add([visitors, ...columns]: Float64Array[]): void {
    const { latest, links, cells, width } = this;
    const first = this.size + 1;
    this.size += visitors!.length;
    while (links.length <= this.size >> BLOCK_BITS) {
      links.push(new Int32Array(BLOCK_ROWS));
      cells.push(new Float64Array(BLOCK_ROWS * width));
    }
    for (let row = first; row <= this.size; row++) {
      const visitor = visitors![row - first]! | 0;
      links[row >> BLOCK_BITS]![row & IN_BLOCK] = latest[visitor]!;
      latest[visitor] = row;
    }
    for (const [column, values] of columns.entries()) {
      for (let row = first; row <= this.size; row++)
        cells[row >> BLOCK_BITS]![(row & IN_BLOCK) * width + column] = values[row - first]!;
    }
  }

  /**
   * Ends its use. An idle process may not collect old objects for a long time, so the memory is handed to new
   * ones, which the next small collection frees.
   */
  release(): void {
    const buffers = [this.latest, ...this.links, ...this.cells].map(({ buffer }) => buffer as ArrayBuffer);
    structuredClone(buffers, { transfer: buffers });
  }

  lastOf(visitor: number): number {
    return this.latest[visitor]!;
  }

  before(row: number): number {
    return this.links[row >> BLOCK_BITS]![row & IN_BLOCK]!;
  }

  cell(row: number, column: number): number {
    return this.cells[row >> BLOCK_BITS]![(row & IN_BLOCK) * this.width + column]!;
  }
}
