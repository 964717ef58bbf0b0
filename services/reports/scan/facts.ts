/** A site's current facts, as SQL that reads the tables of `layout.ts` across their parts. */
import { VISIT_DIMENSIONS, type Dimension } from '../../../shared/catalogue';
import { literal } from '../../database/duck';
import { DAY, QUARTER, type Span } from '../../time/span';
import { extentOf, fileOf, ON_EVENTS, type TableName } from './layout';

/** A bit for each visitor is several times quicker than a hash table, while all groups' bits fit in this. */
const MOST_SET_BYTES = 16 * 1024 * 1024;

export interface Part {
  /** Of its files, less their endings. */
  path: string;
  span: Span;
  /** The days that have changed since it was written. */
  outdated: Span[];
}

export const within = ({ from, to }: Span, time = 'time'): string => `${time} >= ${from} AND ${time} < ${to}`;

/** The whole quarters or days that a span touches. */
const whole = ({ from, to }: Span, unit: number): Span => ({
  from: Math.floor(from / unit) * unit,
  to: Math.ceil(to / unit) * unit,
});

export const isOnlyOnStays = (dimension: Dimension): boolean =>
  (VISIT_DIMENSIONS as Dimension[]).includes(dimension) && !(ON_EVENTS as Dimension[]).includes(dimension);

/** Every row has a `slot`: a dense number for its visit. A visit that lies in two parts has one in each. */
export class Facts {
  readonly lastVisitor: number = 0;
  readonly slots: number = 0;
  private readonly parts: (Part & { firstSlot: number })[] = [];

  /** There is at least one part. */
  constructor(parts: Part[]) {
    for (const part of parts) {
      const { lastVisitor, visits } = extentOf(part.path);
      this.parts.push({ ...part, firstSlot: this.slots });
      this.slots += visits;
      this.lastVisitor = Math.max(this.lastVisitor, lastVisitor);
    }
  }

  /** The rows have all of `dimensions`. Those that are only on stays cost a join. */
  events(span: Span, dimensions: Dimension[] = []): string {
    const events = `(SELECT *, time - age AS started_at FROM ${this.read('events', span)})`;
    const joined = [...new Set(dimensions.filter(isOnlyOnStays))].join();
    if (!joined) return events;
    const quarter = `floor(time / ${QUARTER}) AS quarter`;
    return `(FROM (SELECT *, ${quarter} FROM ${events})
      LEFT JOIN (SELECT slot, ${quarter}, ${joined} FROM ${this.stays(whole(span, QUARTER))}) USING (slot, quarter))`;
  }

  /** Their sums are right only for whole quarters. */
  stays(span: Span): string {
    return this.read('stays', span);
  }

  /** The visits that start in the span. To a condition on events, they have no values. */
  visits(span: Span): string {
    const absent = ['name', 'page', 'hostname', 'properties'].map((column) => `NULL::VARCHAR AS ${column}`);
    return `(SELECT *, time AS started_at, time + length AS ended_at, ${absent.join()}
      FROM ${this.stays(span)} WHERE starts)`;
  }

  money(span: Span): string {
    return this.read('money', span);
  }

  /** Those of all money in the span. */
  touches(span: Span): string {
    return this.read('touches', whole(span, DAY));
  }

  overnight(): string {
    return `(${this.select('overnight', this.parts)})`;
  }

  /** The aggregate that counts distinct visitors, in a statement with at most so many groups. */
  countVisitors(groups: number, visitor = 'visitor'): string {
    return this.fitAsBits(groups)
      ? `coalesce(bit_count(${this.bitsOf(visitor)}), 0)`
      : `count(DISTINCT ${visitor})`;
  }

  /** The distinct `visitors` of each `key`, of which there are at most so many, and with `is_all` of all the rows. */
  visitorsBy(key: string, groups: number, rows: string): string {
    if (!this.fitAsBits(groups + 1)) {
      return `SELECT ${key}, grouping(${key}) = 1 AS is_all, count(DISTINCT visitor) AS visitors
        FROM ${rows} GROUP BY ROLLUP (${key})`;
    }
    return `WITH sets AS MATERIALIZED (SELECT ${key}, ${this.bitsOf('visitor')} AS bits FROM ${rows} GROUP BY ${key})
      SELECT ${key}, false AS is_all, bit_count(bits) AS visitors FROM sets
      UNION ALL SELECT NULL, true, coalesce(bit_count(bit_or(bits)), 0) FROM sets`;
  }

  private fitAsBits(groups: number): boolean {
    return (groups * this.lastVisitor) / 8 <= MOST_SET_BYTES;
  }

  private bitsOf(visitor: string): string {
    return `bitstring_agg(${visitor}, 0, ${this.lastVisitor})`;
  }

  /** Parts that lie wholly in the span are read without a look at their times. */
  private read(table: TableName, span: Span): string {
    const touched = this.parts.filter((part) => part.span.from < span.to && part.span.to > span.from);
    if (touched.length === 0) return `(${this.select(table, this.parts.slice(0, 1))} WHERE false)`;

    const isWhole = (part: Part): boolean =>
      part.span.from >= span.from && part.span.to <= span.to && part.outdated.length === 0;
    const selects = touched.some(isWhole) ? [this.select(table, touched.filter(isWhole))] : [];
    // Each read costs time to plan, so the range's ends share one.
    const ends = touched.filter((part) => !isWhole(part) && part.outdated.length === 0);
    if (ends.length > 0) selects.push(`${this.select(table, ends)} WHERE ${within(span)}`);
    for (const part of touched.filter(({ outdated }) => outdated.length > 0)) {
      const current = part.outdated.map((days) => `AND NOT (${within(days)})`);
      selects.push(`${this.select(table, [part])} WHERE ${within(span)} ${current.join(' ')}`);
    }
    return `(${selects.join(' UNION ALL ')})`;
  }

  private select(table: TableName, parts: Facts['parts']): string {
    const files = parts.map(({ path }) => literal(fileOf(path, table)));
    return `SELECT *, visit + [${parts.map(({ firstSlot }) => firstSlot).join()}][file_index::INTEGER + 1] AS slot
      FROM read_parquet([${files.join()}], hive_partitioning = false)`;
  }
}
