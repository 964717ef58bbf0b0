/** Finds a site's tables in Postgres's catalogue, so that a new table cannot be forgotten. */
import type { Sql } from '../database/database';

export interface SiteTable {
  /** Quoted as SQL needs it. */
  name: string;
  columns: string[];
  /** Its `project_id` is in a foreign key. Such rows go with the site, and outlast a reset. The rest are facts. */
  isSetting: boolean;
  /** The tables that hold its rows: its partitions, or else itself. */
  leaves: string[];
  /** Every row has a visitor, so an index on `visitor_key` reaches them all. */
  isByVisitor: boolean;
}

export function siteTables(sql: Sql): Promise<SiteTable[]> {
  return sql.query<SiteTable>(
    `SELECT t.oid::regclass::text AS name,
       ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped) AS columns,
       EXISTS (SELECT FROM pg_constraint WHERE conrelid = t.oid AND contype = 'f' AND site.attnum = ANY (conkey))
         AS "isSetting",
       CASE WHEN relkind = 'r' THEN ARRAY[t.oid::regclass::text]
         ELSE ARRAY(SELECT relid::text FROM pg_partition_tree(t.oid) WHERE isleaf) END AS leaves,
       EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.oid AND attname = 'visitor' AND attnotnull) AS "isByVisitor"
     FROM pg_class t JOIN pg_attribute site ON site.attrelid = t.oid AND site.attname = 'project_id'
     WHERE relkind IN ('r', 'p') AND NOT relispartition
       AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'projects'::regclass)
     ORDER BY 1`,
  );
}

/** The indexed way to all of a site's rows in `events`, where the index by time holds no pings. */
export const allVisitorsOf = (site: string | number, alias?: string): string => {
  const table = alias ? `${alias}.` : '';
  return `visitor_key(${table}project_id, ${table}visitor) BETWEEN visitor_key(${site}, 0) AND visitor_key(${site}, 2147483647)`;
};

export const ALL_VISITORS = allVisitorsOf('$1');

/** The indexed way to the rows of some visitors. `$1` is the site, and `numbers` is SQL for an array. */
export const ofVisitors = (numbers: string): string =>
  `visitor_key(project_id, visitor) = ANY (ARRAY(SELECT visitor_key($1, unnest(${numbers}::int[]))))`;
