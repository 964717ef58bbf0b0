/** DuckDB over sorted Parquet, with every core and its default memory. */
import { join } from 'node:path';
import { literal } from '../../services/database/duck';
import { filesOf } from '../history/history';
import { openApart } from './apart';
import { TABLE_NAMES, TABLES, type ColumnType, type TableName } from './schema';
import type { Baseline } from './sql-engine';

const TYPES = { small: 'INTEGER', big: 'BIGINT', date: 'DATE', label: 'VARCHAR', text: 'VARCHAR' };

const parquetOf = (folder: string, table: TableName): string => literal(join(folder, `${table}.parquet`));

function conversion(folder: string, history: string, table: TableName): string {
  const columns = Object.entries<ColumnType>(TABLES[table]).map(
    ([name, type]) => `'${name}': '${TYPES[type]}'`,
  );
  const rows = `read_csv([${filesOf(history, table).map(literal).join()}], delim = '\t', quote = '', escape = '',
    header = false, auto_detect = false, columns = {${columns.join()}})`;
  return `COPY (FROM ${rows} ORDER BY site_id, day, visitor, time) TO ${parquetOf(folder, table)}`;
}

export const DUCKDB: Baseline = {
  name: 'duckdb',
  dialects: {
    DuckDB: {
      visitors: (condition) => `count(DISTINCT visitor) ${condition && `FILTER (WHERE ${condition})`}`,
    },
  },
  async load(folder, history) {
    const conversions = TABLE_NAMES.map((table) => conversion(folder, history, table));
    await (await openApart('duckdb', folder, ["SET memory_limit = '6GB'", ...conversions])).close();
  },
  open: (folder) =>
    openApart('duckdb', folder, [
      'SET parquet_metadata_cache = true',
      ...TABLE_NAMES.map((table) => `CREATE VIEW ${table} AS FROM read_parquet(${parquetOf(folder, table)})`),
    ]),
};
