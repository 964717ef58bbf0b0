/** The DuckDB script that turns the fact queries' CSV files into the tables of `layout.ts`. */
import { join } from 'node:path';
import { VISIT_DIMENSIONS } from '../../../shared/catalogue';
import { literal } from '../../database/duck';
import type { FactQueries } from '../../facts/fact-queries';
import { DAY, QUARTER, type Span } from '../../time/span';
import { IS_VIEW } from './conditions';
import { within } from './facts';
import { ON_EVENTS, type TableName } from './layout';

const ACTION = 'name VARCHAR, page VARCHAR, hostname VARCHAR, properties VARCHAR';
const COLUMNS: FactQueries = {
  visits: `visitor INTEGER, started_at BIGINT, ended_at BIGINT, events INTEGER, ${VISIT_DIMENSIONS.map((name) => `${name} VARCHAR`).join(', ')}`,
  hits: `time BIGINT, visitor INTEGER, scroll_depth SMALLINT, ${ACTION}, event_id VARCHAR`,
  money: 'time BIGINT, amount BIGINT, currency VARCHAR, visitor INTEGER, started_at BIGINT',
  touches: `time BIGINT, visitor INTEGER, started_at BIGINT, ${ACTION}`,
};
export const CSV_FILES = Object.keys(COLUMNS) as (keyof FactQueries)[];

const OPTIONS = 'FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1';

export const draftOf = (folder: string, table: TableName): string => join(folder, `${table}.parquet`);

/** It reads and writes in `folder`, and gives one row: the part's `Extent`. */
export function conversion(folder: string, span: Span): string {
  const csv = (name: keyof FactQueries): string =>
    `read_csv(${literal(join(folder, name))}, columns = {${COLUMNS[name].replace(/(\w+) (\w+)/g, "'$1': '$2'")}},
      auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\\n',
      allow_quoted_nulls = false, hive_partitioning = false, buffer_size = ${8 * 1024 * 1024})`;
  const draft = (table: TableName): string =>
    `read_parquet(${literal(draftOf(folder, table))}, hive_partitioning = false)`;
  const write = (table: TableName, rows: string): string =>
    `COPY (${rows}) TO ${literal(draftOf(folder, table))} (${OPTIONS})`;
  const length = '(ended_at - started_at)::INTEGER';
  const dimensions = VISIT_DIMENSIONS.join();

  const ties = `
    SELECT rowid AS line, (row_number() OVER (PARTITION BY visitor, time ORDER BY event_id) - 1)::INTEGER AS tie
    FROM hits SEMI JOIN (SELECT visitor, time FROM hits GROUP BY ALL HAVING count(*) > 1) USING (visitor, time)`;
  const events = `
    SELECT time, hits.visitor, visit, (time - started_at)::INTEGER AS age, coalesce(tie, 0) AS tie, scroll_depth,
      name, page, hostname, properties, ${ON_EVENTS.join()}
    FROM hits LEFT JOIN (${ties}) ON line = hits.rowid
    LEFT JOIN visits ON hits.visitor = visits.visitor AND time BETWEEN started_at AND ended_at
    ORDER BY name, page, visit`;
  const sums = `
    SELECT min(time) AS time, visitor, visit, bool_or(starts) AS starts, sum(views)::INTEGER AS views,
      coalesce(sum(scroll_depth), 0)::INTEGER AS scroll_sum, count(scroll_depth)::INTEGER AS scroll_count
    FROM (
      SELECT time, visitor, visit, false AS starts, (${IS_VIEW})::INTEGER AS views, scroll_depth FROM ${draft('events')}
      UNION ALL SELECT started_at, visitor, visit, true, 0, NULL FROM visits WHERE ${within(span, 'started_at')}
    ) GROUP BY visitor, visit, floor(time / ${QUARTER})`;
  const stays = `
    SELECT sums.*, CASE WHEN starts THEN ${length} ELSE 0 END AS length, starts AND events = 1 AS bounced, ${dimensions}
    FROM (${sums}) sums LEFT JOIN visits USING (visit)`;

  return [
    `CREATE TEMP TABLE visits AS SELECT (row_number() OVER () - 1)::INTEGER AS visit, * FROM ${csv('visits')}`,
    `CREATE TEMP TABLE hits AS FROM ${csv('hits')}`,
    write('events', events),
    'DROP TABLE hits',
    write('stays', stays),
    write(
      'money',
      `SELECT money.*, visit, ${dimensions} FROM ${csv('money')} money LEFT JOIN visits USING (visitor, started_at)`,
    ),
    write(
      'touches',
      `SELECT time, visit, ${length} AS length, name, page, hostname, properties
       FROM ${csv('touches')} JOIN visits USING (visitor, started_at)`,
    ),
    write(
      'overnight',
      `SELECT visit, visitor, started_at FROM visits WHERE floor(started_at / ${DAY}) < floor(ended_at / ${DAY})`,
    ),
    `SELECT coalesce(max(visitor), 0) AS "lastVisitor", (SELECT count(*)::INTEGER FROM visits) AS visits
     FROM (SELECT visitor FROM ${draft('stays')} UNION ALL SELECT visitor FROM ${draft('money')})`,
  ].join(';');
}
