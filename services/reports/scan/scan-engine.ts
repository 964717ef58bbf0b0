/** Answers any query by scanning the facts with DuckDB. */
import { Injectable } from '@nestjs/common';
import type { Totals } from '../../../shared/catalogue';
import { Duck } from '../../database/duck';
import { sumCounts } from '../../rollup/bucket';
import { widened, type Span } from '../../time/span';
import { LONGEST_VISIT } from '../../visits/visit';
import { checkPatterns } from '../check-patterns';
import type { Engine, Query, Ranked, Ranking } from '../query';
import { ReportLimits } from '../report-limits';
import type { Facts } from './facts';
import { ParquetCache } from './parquet-cache';
import { looksInsideVisits } from './picks';
import { rankValues } from './ranking';
import { Scan, type Statement } from './scan';
import { liveSince, totalsOf } from './totals';

const NOTHING: Totals = { ...sumCounts([]), visitors: 0, converting_visitors: 0 };

const marginOf = (query: Query): number => (looksInsideVisits(query) ? LONGEST_VISIT : 0);

@Injectable()
export class ScanEngine implements Engine {
  constructor(
    private readonly cache: ParquetCache,
    private readonly duck: Duck,
    private readonly limits: ReportLimits,
  ) {}

  async totals(query: Query, spans: Span[]): Promise<Totals[]> {
    const build = (facts: Facts): Statement => totalsOf(query, facts, spans);
    const rows = await this.rows<Totals & { span: number }>(query, build, marginOf(query));
    const bySpan = new Map(rows.map(({ span, ...totals }) => [span, totals]));
    return spans.map((_, index) => bySpan.get(index) ?? NOTHING);
  }

  async rank(query: Query, ranking: Ranking): Promise<Ranked> {
    const read = async (scan: Scan): Promise<Ranked> => {
      const { allVisitors, ...page } = await rankValues(scan, query, ranking);
      const missing: (keyof Totals)[] = allVisitors === undefined ? ['visitors'] : [];
      if (query.filters.length === 0) missing.push('unattributed_revenue');
      const [totals] =
        missing.length > 0
          ? await scan.rows<Partial<Totals>>(totalsOf(query, scan.facts, [query.range], missing))
          : [];
      return { ...page, totals: { ...NOTHING, visitors: allVisitors ?? 0, ...totals } };
    };
    return (await this.scan(query, read, marginOf(query))) ?? { rows: [], totalRows: 0, totals: NOTHING };
  }

  /** The visitors of the picked visits who were active in `window`. */
  async live(asked: Query, window: Span): Promise<number> {
    const query = { ...asked, range: { from: window.from - LONGEST_VISIT, to: window.to } };
    const build = (facts: Facts): Statement => liveSince(query, facts, window.from);
    const [row] = await this.rows<{ visitors: number }>(query, build, marginOf(query));
    return row?.visitors ?? 0;
  }

  /** The rows of one statement. */
  async rows<Row>(query: Query, build: (facts: Facts) => Statement, margin?: number): Promise<Row[]> {
    return (await this.scan(query, (scan) => scan.rows<Row>(build(scan.facts)), margin)) ?? [];
  }

  /**
   * Runs `read` under the limits, unless there are no facts. These reach `margin` past the range: by default, far
   * enough to hold whole every visit that touches it. Files that are being written at the time limit are finished
   * all the same, so a later try gets further.
   */
  scan<Result>(
    query: Query,
    read: (scan: Scan) => Promise<Result>,
    margin = LONGEST_VISIT,
  ): Promise<Result | undefined> {
    let isPreparing = false;
    return this.limits.within(
      async (signal) => {
        await checkPatterns(this.duck, query.filters);
        isPreparing = true;
        return this.cache.withFacts(query.site, widened(query.range, margin), (facts) => {
          isPreparing = false;
          return this.duck.session((session) => read(new Scan(facts, session, signal)), signal);
        });
      },
      () => (isPreparing ? 'Its data is still being prepared, so try again shortly.' : undefined),
    );
  }
}
