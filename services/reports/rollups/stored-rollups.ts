/** Reads no more of a site's rollups than a report needs: first the buckets' sums, then some of their parts. */
import type { NamedDimension } from '../../../shared/catalogue';
import { columnsOf } from '../../database/columns-of';
import type { Transaction } from '../../database/database';
import { COUNTERS, type Counts, type Grain } from '../../rollup/bucket';
import { sheetOf, type Figures } from '../../rollup/sheet';
import type { Span } from '../../time/span';
import type { Loaded, RollupCache, Wanted } from './rollup-cache';

export interface BucketKey {
  grain: Grain;
  from: number;
}

/** A stored bucket, with only the sizes of its sets. */
export interface Head extends BucketKey, Span, Counts {
  hasSheets: boolean;
  visitors: number;
  converters: number;
  /** Changes whenever the bucket or one of its sheets does, since its row is then written too. */
  version: string;
}

export interface SetRange extends Span {
  head: Head;
}

const HEAD = `grain, to_ms(starts_at) AS "from", to_ms(ends_at) AS "to", has_dimensions AS "hasSheets", visitors,
  converting_visitors AS converters, xmin::text || ctid::text AS version, ${COUNTERS.join()}`;
const ASKED = 'project_id = $1 AND grain = asked.kind AND starts_at = from_ms(asked.start)';
const SET_COLUMNS = { visitors: 'visitor_set', converters: 'converter_set' };
const NO_FIGURES = sheetOf([]).figures;

// Reading this many bytes between two sets costs less than asking for them apart.
const SLICE_GAP = 4096;
/** Parsed figures take about this many times the bytes of their JSON. */
const PARSED = 3;

const asPart = (part: Buffer): Loaded<Buffer> => ({ part, bytes: part.length });

/** A copy with memory of its own. A slice, or a piece of Node's pool, would keep all around it alive. */
function detached(bytes: Buffer): Buffer {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  bytes.copy(copy);
  return copy;
}

export class StoredRollups {
  constructor(
    private readonly tx: Transaction,
    private readonly projectId: number,
    private readonly cache: RollupCache,
  ) {}

  /** A bucket in which nothing happened has none. OFFSET 0 keeps each an index look-up. */
  async heads(keys: BucketKey[]): Promise<Head[]> {
    if (keys.length === 0) return [];
    return this.tx.query<Head>(
      `SELECT found.* FROM unnest($2::text[], $3::bigint[]) asked (kind, start),
       LATERAL (SELECT ${HEAD} FROM rollup_totals WHERE ${ASKED} OFFSET 0) found`,
      [this.projectId, ...columnsOf(keys, 'grain', 'from')],
    );
  }

  quartersWithin({ from, to }: Span): Promise<Head[]> {
    return this.tx.query<Head>(
      `SELECT ${HEAD} FROM rollup_totals
       WHERE project_id = $1 AND grain = '15min' AND starts_at >= from_ms($2) AND starts_at < from_ms($3)`,
      [this.projectId, from, to],
    );
  }

  sets(heads: Head[], which: keyof typeof SET_COLUMNS): Promise<Buffer[]> {
    return this.cache.get(
      heads.map((head) => this.wanted(head, which)),
      async (missing) => {
        const sets = await this.each<Buffer>(
          missing,
          `SELECT ${SET_COLUMNS[which]} FROM rollup_totals WHERE ${ASKED}`,
        );
        return sets.map(detached).map(asPart);
      },
    );
  }

  /** The sheets of one dimension, without their visitor sets. */
  figures(heads: Head[], dimension: NamedDimension): Promise<Figures[]> {
    return this.cache.get(
      heads.map((head) => this.wanted(head, `figures ${dimension}`)),
      async (missing) => {
        const select = `SELECT figures FROM rollup_dimensions WHERE ${ASKED} AND dimension = $6`;
        return (await this.each<string | null>(missing, select, [], dimension)).map((json) => ({
          part: json === null ? NO_FIGURES : (JSON.parse(json) as Figures),
          bytes: PARSED * (json?.length ?? 0),
        }));
      },
    );
  }

  /** The visitor sets of single values. The ranges come in the order of their buckets and bytes. */
  valueSets(ranges: SetRange[], dimension: NamedDimension): Promise<Buffer[]> {
    return this.cache.get(
      ranges.map(({ head, from, to }) => ({ ...this.wanted(head, `${dimension} ${from}`), from, to })),
      async (missing) => (await this.slices(missing, dimension)).map(detached).map(asPart),
    );
  }

  private async slices(ranges: SetRange[], dimension: NamedDimension): Promise<Buffer[]> {
    const reads: SetRange[] = [];
    const readOf = ranges.map(({ head, from, to }) => {
      const last = reads.at(-1);
      if (last?.head === head && from - last.to <= SLICE_GAP) last.to = to;
      else reads.push({ head, from, to });
      return reads.length - 1;
    });
    const select = `SELECT substring(visitor_sets FROM skip + 1 FOR stop - skip) FROM rollup_dimensions
      WHERE ${ASKED} AND dimension = $6`;
    const read = await this.each<Buffer>(reads, select, reads, dimension);
    return ranges.map(({ from, to }, index) => {
      const skipped = reads[readOf[index]!]!.from;
      return read[readOf[index]!]!.subarray(from - skipped, to - skipped);
    });
  }

  private wanted(head: Head, part: string): Wanted & { head: Head } {
    return { head, key: `${this.projectId} ${head.grain} ${head.from} ${part}`, version: head.version };
  }

  /** One value for each bucket, in order. `select` may use `skip` and `stop` of `bytes`, and `values` from `$6`. */
  private async each<Value>(
    asked: { head: Head }[],
    select: string,
    bytes: Span[] = [],
    ...values: unknown[]
  ): Promise<Value[]> {
    const heads = asked.map(({ head }) => head);
    const rows = await this.tx.query<{ value: Value }>(
      `SELECT (${select}) AS value
       FROM unnest($2::text[], $3::bigint[], $4::int[], $5::int[]) WITH ORDINALITY asked (kind, start, skip, stop, place)
       ORDER BY place`,
      [this.projectId, ...columnsOf(heads, 'grain', 'from'), ...columnsOf(bytes, 'from', 'to'), ...values],
    );
    return rows.map(({ value }) => value);
  }
}
