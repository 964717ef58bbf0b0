/** Gives each visitor who enters a funnel one value of its split. */
import type { Dimension } from '../../shared/catalogue';
import { FUNNEL_LIMITS } from '../../shared/funnels';
import { Conditions } from '../reports/scan/conditions';
import { EVENT_PLACE, placeAt } from '../reports/scan/order';
import { Picks } from '../reports/scan/picks';
import type { Scan } from '../reports/scan/scan';
import { entriesOf, isSent, splitValue, type FunnelQuery } from './marks';

interface SplitRow {
  value: string | null;
  visitors: number;
}

export class Split {
  private constructor(
    private readonly scan: Scan,
    private readonly query: FunnelQuery,
  ) {}

  static async by(dimension: Dimension, scan: Scan, query: FunnelQuery): Promise<Split> {
    const picks = new Picks(query, scan.facts);
    const entries = entriesOf(query, picks);
    // arg_min passes over NULL, so a property comes from the first entry that has it.
    const own = `
      SELECT visitor, ${isSent(dimension) ? 'arg_min' : 'arg_min_null'}(value, ${placeAt('time', 'rank')}) AS value
      FROM ${entries} GROUP BY visitor`;
    const orSent = (): string => `
      SELECT visitor, coalesce(value, sent) AS value FROM (${own}) LEFT JOIN (
        SELECT visitor, arg_min(value, place) AS sent FROM (
          SELECT visitor, ${EVENT_PLACE} AS place, ${splitValue(picks.conditions, dimension)} AS value
          FROM ${scan.facts.events(query.range)}
        ) WHERE value IS NOT NULL GROUP BY visitor
      ) USING (visitor)`;
    await scan.rows(picks.statement(`CREATE TEMP TABLE split AS ${isSent(dimension) ? orSent() : own}`));
    return new Split(scan, query);
  }

  /** The values with the most visitors, in that order. The `baseline` is among them, however small. */
  async largest(baseline?: string): Promise<{ rows: SplitRow[]; total: number }> {
    const conditions = new Conditions(this.query);
    const isBaseline = baseline === undefined ? '' : `(${conditions.has('value', baseline)}) IS TRUE DESC,`;
    const rows = await this.scan.rows<SplitRow & { total: number }>({
      sql: `FROM (
          SELECT value, count(*)::DOUBLE AS visitors, (count(*) OVER ())::DOUBLE AS total FROM split GROUP BY value
          ORDER BY ${isBaseline} visitors DESC, value NULLS LAST LIMIT ${FUNNEL_LIMITS.splitRows}
        ) ORDER BY visitors DESC, value NULLS LAST`,
      values: conditions.values,
    });
    return { rows, total: rows[0]?.total ?? 0 };
  }

  /** By visitor: the index of their value among `values`, or -1. */
  async indexes(values: (string | null)[]): Promise<Int8Array> {
    const indexes = new Int8Array(this.scan.facts.lastVisitor + 1).fill(-1);
    if (values.length === 0) return indexes;
    const conditions = new Conditions(this.query);
    const whens = values.map((value, index) => `WHEN ${conditions.has('value', value)} THEN ${index}`);
    const sql = `SELECT visitor::DOUBLE, (CASE ${whens.join(' ')} ELSE -1 END)::DOUBLE FROM split`;
    for await (const [visitors, found] of this.scan.numbers({ sql, values: conditions.values }))
      visitors!.forEach((visitor, row) => (indexes[visitor] = found![row]!));
    return indexes;
  }
}
