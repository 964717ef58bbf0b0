/** Moves rows between a table and objects whose instants are milliseconds. */
import { copyChunks, timestamp, type CopyValue } from './copy-format';
import type { Transaction } from './database';

const isInstant = (column: string): boolean => column === 'at' || column.endsWith('_at');

/** A table that leads with `project_id`. Columns named `at` or `…_at` are instants. */
export class Table<Row extends { [Column in keyof Row]: CopyValue }> {
  /** The select list that reads a `Row`. */
  readonly select: string;

  constructor(
    readonly name: string,
    readonly columns: readonly (keyof Row & string)[],
  ) {
    this.select = columns
      .map((column) => (isInstant(column) ? `to_ms(${name}.${column}) AS ${column}` : `${name}.${column}`))
      .join(', ');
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

  /** The rows to delete and to insert so that `stored` becomes `wanted`. A changed row is in both. */
  difference(stored: Row[], wanted: Row[]): { removed: Row[]; added: Row[] } {
    const content = (row: Row): string => JSON.stringify(this.columns.map((column) => row[column]));
    if (stored.length === 0) return { removed: [], added: wanted };
    const unmatched = new Map(stored.map((row) => [content(row), row]));
    const added = wanted.filter((row) => !unmatched.delete(content(row)));
    return { removed: [...unmatched.values()], added };
  }
}
