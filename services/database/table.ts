/** Moves rows between a table and objects whose instants are milliseconds. */
import { groupBy } from '../../shared/group-by';
import { copyChunks, timestamp, type CopyValue } from './copy-format';
import type { Transaction } from './database';

const isInstant = (column: string): boolean => column === 'at' || column.endsWith('_at');

/** A table that leads with `project_id`. Columns named `at` or `…_at` are instants. */
export class Table<Row extends { [Column in keyof Row]: CopyValue }> {
  /** The select list that reads a `Row`. */
  readonly select: string;
  private readonly blank: Row;

  constructor(
    readonly name: string,
    readonly columns: readonly (keyof Row & string)[],
  ) {
    this.select = columns
      .map((column) => (isInstant(column) ? `to_ms(${name}.${column}) AS ${column}` : `${name}.${column}`))
      .join(', ');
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
    const rows = [...rowsOf].flatMap(([projectId, own]) => own.map((row) => ({ projectId, row })));
    if (rows.length === 0) return;
    const { columns } = this;
    const instants = columns.map(isInstant);
    const chunks = copyChunks(rows, ({ projectId, row }, chunk) => {
      chunk.field(projectId);
      for (let index = 0; index < columns.length; index++) {
        const value = row[columns[index]!];
        chunk.field(instants[index] && typeof value === 'number' ? timestamp(value) : value);
      }
    });
    await tx.load(this.name, ['project_id', ...columns], chunks);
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
}
