/**
 * Reads an .mmdb file whose search tree stays on disk. The tree is three quarters of the file, over 100 MB for the
 * two bundled ones, and a look-up needs a few pages of it. The file must not change while it is open.
 */
import { fstatSync, openSync, readSync } from 'node:fs';
import Decoder from 'mmdb-lib/lib/decoder';
import ip from 'mmdb-lib/lib/ip';
import { parseMetadata, type Metadata } from 'mmdb-lib/lib/metadata';
import createWalker, { type Walker } from 'mmdb-lib/lib/reader/walker';

const NODES_A_PAGE = 128;
const PAGES_KEPT = 4096;
/** The format puts these bytes between the tree and the records. */
const SEPARATOR_BYTES = 16;
const METADATA_BYTES = 128 * 1024;

export class DiskReader {
  readonly metadata: Metadata;
  private readonly file: number;
  private readonly records: Decoder;
  private readonly walker: Walker;
  /** A page has one place in `pages`, and `held` tells which page is there now. */
  private readonly pages: Buffer;
  private readonly held = new Int32Array(PAGES_KEPT).fill(-1);

  constructor(path: string) {
    this.file = openSync(path, 'r');
    const { size } = fstatSync(this.file);
    const tailFrom = (start: number): Buffer => {
      const bytes = Buffer.alloc(size - start);
      readSync(this.file, bytes, 0, bytes.length, start);
      return bytes;
    };
    this.metadata = parseMetadata(tailFrom(Math.max(size - METADATA_BYTES, 0)));
    const { searchTreeSize, nodeByteSize, recordSize } = this.metadata;
    this.records = new Decoder(tailFrom(searchTreeSize + SEPARATOR_BYTES));
    this.pages = Buffer.alloc(PAGES_KEPT * NODES_A_PAGE * nodeByteSize);
    this.walker = createWalker(this.pages, recordSize);
  }

  /** The address must be of the file's own IP version. */
  get(address: string): unknown {
    const { nodeCount } = this.metadata;
    const bytes = ip.parse(address);
    let node = 0;
    for (let depth = 0; depth < bytes.length * 8 && node < nodeCount; depth++) {
      const offset = this.load(node);
      node = ip.bitAt(bytes, depth) ? this.walker.right(offset) : this.walker.left(offset);
    }
    return node > nodeCount ? this.records.decode(node - nodeCount - SEPARATOR_BYTES).value : null;
  }

  /** Where the node is in `pages`. */
  private load(node: number): number {
    const { nodeByteSize } = this.metadata;
    const pageBytes = NODES_A_PAGE * nodeByteSize;
    const page = Math.floor(node / NODES_A_PAGE);
    const place = page % PAGES_KEPT;
    if (this.held[place] !== page) {
      readSync(this.file, this.pages, place * pageBytes, pageBytes, page * pageBytes);
      this.held[place] = page;
    }
    return place * pageBytes + (node % NODES_A_PAGE) * nodeByteSize;
  }
}
