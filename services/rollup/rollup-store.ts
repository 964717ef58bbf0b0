/** Reads and writes one site's rollup tables. */
import type { NamedDimension } from '../../shared/catalogue';
import type { Transaction } from '../database/database';
import { Table } from '../database/table';
import type { Span } from '../time/span';
import { COUNTERS, GRAINS, type Bucket, type Counts, type Grain } from './bucket';
import type { Figures, Sheet } from './sheet';

/**
 * The state of a bucket's sheets. `present`: stored. `due`: to be merged from the finer grain once the bucket is
 * over and quiet, which is called sealing it. `absent`: not kept, as for the hours of old days.
 */
export type SheetState = 'present' | 'due' | 'absent';

export type StoredBucket = Bucket & { grain: Grain; hasSheets: boolean };

const QUIET_MS = 5000;

type TotalsRow = Counts & {
  grain: Grain;
  starts_at: number;
  ends_at: number;
  has_dimensions: boolean;
  visitors: number;
  converting_visitors: number;
  visitor_set: Buffer;
  converter_set: Buffer;
};

const TOTALS = new Table<TotalsRow & { seal_at: number | null; basis?: number }>('rollup_totals', [
  'grain',
  'starts_at',
  'ends_at',
  'has_dimensions',
  'seal_at',
  'basis',
  'visitors',
  'converting_visitors',
  'visitor_set',
  'converter_set',
  ...COUNTERS,
]);

interface SheetRow {
  grain: Grain;
  starts_at: number;
  dimension: NamedDimension;
  figures: string;
  visitor_sets: Buffer;
}

const SHEETS = new Table<SheetRow>('rollup_dimensions', [
  'grain',
  'starts_at',
  'dimension',
  'figures',
  'visitor_sets',
]);

const WITHIN = 'project_id = $1 AND grain = $2 AND starts_at >= from_ms($3) AND starts_at < from_ms($4)';

const bucketOf = (row: TotalsRow): StoredBucket => ({
  grain: row.grain,
  from: row.starts_at,
  to: row.ends_at,
  hasSheets: row.has_dimensions,
  counts: row,
  visitors: { size: row.visitors, bytes: row.visitor_set },
  converters: { size: row.converting_visitors, bytes: row.converter_set },
});

const sheetOf = (row: SheetRow): Sheet => ({
  figures: JSON.parse(row.figures) as Figures,
  sets: row.visitor_sets,
});

/** A bucket in which nothing happened has no row. */
export class RollupStore {
  constructor(
    private readonly tx: Transaction,
    private readonly projectId: number,
  ) {}

  async bucketsWithin(grain: Grain, span: Span): Promise<StoredBucket[]> {
    return (await this.within<TotalsRow>(`SELECT ${TOTALS.select} FROM rollup_totals`, grain, span)).map(
      bucketOf,
    );
  }

  async sheetsWithin(grain: Grain, span: Span): Promise<{ dimension: NamedDimension; sheet: Sheet }[]> {
    const rows = await this.within<SheetRow>(`SELECT ${SHEETS.select} FROM rollup_dimensions`, grain, span);
    return rows.map((row) => ({ dimension: row.dimension, sheet: sheetOf(row) }));
  }

  /** Gives the sheets of a bucket, by its start. They are parsed only then. */
  async sheetsByBucket(grain: Grain, span: Span): Promise<(from: number) => Map<NamedDimension, Sheet>> {
    const rows = await this.within<SheetRow>(`SELECT ${SHEETS.select} FROM rollup_dimensions`, grain, span);
    return (from) =>
      new Map(rows.filter((row) => row.starts_at === from).map((row) => [row.dimension, sheetOf(row)]));
  }

  /** Those of the quarters that hold at least so many events and are not stale, with the basis on which they were counted. */
  async patchable(quarters: number[], events: number): Promise<{ at: number; basis: number | null }[]> {
    if (quarters.length === 0) return [];
    return this.tx.query(
      `SELECT at, basis FROM unnest($2::bigint[]) at, LATERAL (
         SELECT basis FROM rollup_totals_15min WHERE project_id = $1 AND grain = '15min' AND starts_at = from_ms(at)
           AND has_dimensions AND events >= $3 OFFSET 0
       ) counted
       WHERE NOT EXISTS (SELECT FROM stale_quarters WHERE project_id = $1 AND starts_at = from_ms(at) OFFSET 0)
       ORDER BY at`,
      [this.projectId, quarters, events],
    );
  }

  /** Deletes a grain's totals and sheets in the span, then stores these totals. With a `basis` they can be patched. */
  async replace(
    grain: Grain,
    span: Span,
    buckets: Bucket[],
    sheets: SheetState,
    basis?: number,
  ): Promise<void> {
    await this.within(
      `WITH sheets AS (DELETE FROM rollup_dimensions WHERE ${WITHIN}) DELETE FROM rollup_totals`,
      grain,
      span,
    );
    const rows = buckets.map(({ from, to, counts, visitors, converters }) => ({
      ...counts,
      grain,
      basis,
      starts_at: from,
      ends_at: to,
      has_dimensions: sheets === 'present',
      seal_at: sheets === 'due' ? Math.max(to, Date.now()) + QUIET_MS : null,
      visitors: visitors.size,
      converting_visitors: converters.size,
      visitor_set: visitors.bytes,
      converter_set: converters.bytes,
    }));
    await TOTALS.insert(this.tx, this.projectId, rows);
  }

  /** `sheets` is keyed by the buckets' starts. */
  addSheets(grain: Grain, sheets: Map<number, Map<NamedDimension, Sheet>>): Promise<void> {
    const rows = [...sheets].flatMap(([from, ofBucket]) =>
      [...ofBucket]
        .filter(([, { figures }]) => figures.values.length > 0)
        .map(([dimension, { figures, sets }]) => ({
          grain,
          starts_at: from,
          dimension,
          figures: JSON.stringify(figures),
          visitor_sets: sets,
        })),
    );
    return SHEETS.insert(this.tx, this.projectId, rows);
  }

  /** Marks the finest bucket that is due as sealed, and returns it. The caller adds its sheets. */
  async takeDue(now: number): Promise<(Span & { grain: Grain }) | undefined> {
    const [due] = await this.tx.query<Span & { grain: Grain }>(
      `SELECT grain, to_ms(starts_at) AS "from", to_ms(ends_at) AS "to" FROM rollup_totals
       WHERE project_id = $1 AND seal_at <= from_ms($2) ORDER BY array_position($3, grain) LIMIT 1`,
      [this.projectId, now, GRAINS],
    );
    if (due)
      await this.within('UPDATE rollup_totals SET has_dimensions = true, seal_at = NULL', due.grain, due);
    return due;
  }

  async dropSheetsBefore(grain: Grain, before: number): Promise<void> {
    await this.tx.query(
      `WITH dropped AS (
         DELETE FROM rollup_dimensions WHERE project_id = $1 AND grain = $2 AND starts_at < from_ms($3)
         RETURNING starts_at
       )
       UPDATE rollup_totals SET has_dimensions = false
       WHERE project_id = $1 AND grain = $2 AND starts_at = ANY (ARRAY(SELECT DISTINCT starts_at FROM dropped))`,
      [this.projectId, grain, before],
    );
  }

  private within<Row>(statement: string, grain: Grain, { from, to }: Span): Promise<Row[]> {
    return this.tx.query<Row>(`${statement} WHERE ${WITHIN}`, [this.projectId, grain, from, to]);
  }
}
