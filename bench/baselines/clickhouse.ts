/** ClickHouse, as the library chdb: a sorted MergeTree in one part. */
import { literal } from '../../services/database/duck';
import { filesOf } from '../history/history';
import { openApart } from './apart';
import { installChdb } from './chdb';
import { columnList, TABLE_NAMES } from './schema';
import type { Baseline } from './sql-engine';
import type { Dialect } from './statements';

export const ESTIMATES = 'ClickHouse, estimates';

const TYPES = {
  small: 'UInt32',
  big: 'Int64',
  date: 'Date',
  label: 'LowCardinality(String)',
  text: 'String',
};

const counting = (aggregate: string): Dialect => ({
  visitors: (condition) => (condition ? `${aggregate}If(visitor, ${condition})` : `${aggregate}(visitor)`),
  hasWindowFunnel: true,
});

export const CLICKHOUSE: Baseline = {
  name: 'clickhouse',
  dialects: { 'ClickHouse, exact': counting('uniqExact'), [ESTIMATES]: counting('uniq') },
  async load(folder, history) {
    await installChdb();
    const statements = TABLE_NAMES.flatMap((table) => {
      const columns = columnList(table, TYPES);
      return [
        `CREATE TABLE ${table} (${columns}) ENGINE MergeTree ORDER BY (site_id, day, visitor, time)`,
        ...filesOf(history, table).map(
          (file) =>
            `INSERT INTO ${table} SELECT * FROM file(${literal(file)}, TabSeparated, ${literal(columns)})`,
        ),
        `OPTIMIZE TABLE ${table} FINAL`,
      ];
    });
    await (
      await openApart('clickhouse', folder, ['CREATE DATABASE bench', 'USE bench', ...statements])
    ).close();
  },
  async open(folder) {
    await installChdb();
    return openApart('clickhouse', folder, ['USE bench']);
  },
};
