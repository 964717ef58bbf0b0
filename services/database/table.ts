/** Moves rows between a table and objects whose instants are milliseconds. */
import { groupBy } from '../../shared/group-by';
import { copyChunks, type CopyChunk, type CopyValue } from './copy-format';
import type { Transaction } from './database';

const isInstant = (column: string): boolean => column === 'at' || column.endsWith('_at');

/** A table that leads with `project_id`. Columns named `at` or `…_at` are instants. */
export class Table<Row extends { [Column in keyof Row]: CopyValue }> {
  /** The select list that reads a `Row`. */
  readonly select: string;
  private readonly blank: Row;
  private readonly instants: boolean[];

  constructor(
    readonly name: string,
    readonly columns: readonly (keyof Row & string)[],
  ) {
    this.select = columns
      .map((column) => (isInstant(column) ? `to_ms(${name}.${column}) AS ${column}` : `${name}.${column}`))
      .join(', ');
    this.instants = columns.map(isInstant);
    // Through JSON, since V8 turns an object that is given many fields one by one into a slow hash table.
    this.blank = JSON.parse(
      JSON.stringify(Object.fromEntries(columns.map((column) => [column, null]))),
    ) as Row;
  }

  /** A row with every column NULL, to be filled in. Such rows are several times quicker to make and to write. */
  newRow(): Row {
    return { ...this.blank };
  }

  insert(tx: Transaction, projectId: number, rows: Row[]): Promise<void> {
    return this.insertOfSites(tx, new Map([[projectId, rows]]));
  }

  async insertOfSites(tx: Transaction, rowsOf: Map<number, Row[]>): Promise<void> {
    if ([...rowsOf.values()].every((rows) => rows.length === 0)) return;
    await tx.load(this.name, ['project_id', ...this.columns], this.chunksOf(rowsOf));
  }

  /** The rows to delete and to insert so that `stored` becomes `wanted`. A changed row is in both. Only rows of one key are compared. */
  difference(
    stored: Row[],
    wanted: Row[],
    keyOf: (row: Row) => string | number,
  ): { removed: Row[]; added: Row[] } {
    const removed = new Set(stored);
    const candidates = groupBy(stored, keyOf);
    const isSame = (a: Row, b: Row): boolean =>
      this.columns.every((column) => (a[column] ?? null) === (b[column] ?? null));
    const added = wanted.filter(
      (row) => !candidates.get(keyOf(row))?.some((old) => isSame(old, row) && removed.delete(old)),
    );
    return { removed: [...removed], added };
  }

  private *chunksOf(rowsOf: Map<number, Row[]>): Generator<Buffer> {
    const all = [...rowsOf].flatMap(([projectId, rows]) => rows.map((row) => ({ projectId, row })));
    yield* copyChunks(all, ({ projectId, row }, chunk) => this.write(projectId, row, chunk));
  }

  private write(projectId: number, row: Row, chunk: CopyChunk): void {
    const { columns, instants } = this;
    chunk.field(projectId);
    let index = 0;
    // A row from `newRow` has its fields in order, and a loop over those is much quicker than looking each up.
    for (const column in row) {
      if (column !== columns[index]) break;
      chunk.field(row[column], instants[index++]);
    }
    for (; index < columns.length; index++) chunk.field(row[columns[index]!], instants[index]);
  }
}
