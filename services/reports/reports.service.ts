/** Makes a query of each request, sends it to the engine that fits, and shapes the answer. */
import { Injectable } from '@nestjs/common';
import type { Breakdown, Summary, Timeseries } from '../../shared/api/reports';
import { isPropertyDimension, ratio, scopeOf, type Totals } from '../../shared/catalogue';
import { Database } from '../database/database';
import { WORTH_UNITS } from '../goals/goal-rules';
import { Problem } from '../http/problem';
import { liveWindow } from '../live/live-window';
import { toMajor } from '../money/money';
import { CatchUp } from '../rollup/catch-up';
import { rollupsFitZone } from '../rollup/zone-change';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { overlap, type Span } from '../time/span';
import { folded } from './case-folding';
import { ImportedDays } from './imported/imported-days';
import { metricsWith, sumOf } from './imported/with-imported';
import { rounded } from './metrics';
import type { BreakdownParams, SummaryParams, TimeseriesParams, TotalsParams } from './params';
import type { Engine, Query, Ranking } from './query';
import { contextOf, queryOf } from './query-of';
import { ReportsRepository } from './reports.repository';
import { RollupEngine } from './rollups/rollup-engine';
import { ScanEngine } from './scan/scan-engine';
import { bucketsOf, seriesOf } from './series';

@Injectable()
export class ReportsService {
  constructor(
    private readonly database: Database,
    private readonly repository: ReportsRepository,
    private readonly rollups: RollupEngine,
    private readonly scans: ScanEngine,
    private readonly catchUp: CatchUp,
  ) {}

  async summary(site: Site, params: TotalsParams): Promise<Summary> {
    const query = await this.freshQuery(site, params);
    const [[totals], live, unconverted, imported] = await Promise.all([
      this.engineFor(query).totals(query, [query.range]),
      this.liveUnder(query),
      this.repository.unconverted(site, query.range),
      ImportedDays.of(this.database, query, params.imported),
    ]);
    const days = imported.within(query.range);
    return {
      ...contextOf(query),
      ...imported.marking(days.length),
      metrics: { ...metricsWith(totals!, days, site.currency), live_visitors: live },
      unattributed_revenue: toMajor(totals!.unattributed_revenue, site.currency),
      unconverted_revenue: unconverted.map(({ currency, amount }) => ({
        currency,
        amount: toMajor(amount, currency),
      })),
    };
  }

  async timeseries(site: Site, params: TimeseriesParams): Promise<Timeseries> {
    const query = await this.freshQuery(site, params);
    const buckets = bucketsOf(new Calendar(site.timezone), params, query.range);
    const spans = buckets.map((bucket) => overlap(bucket, query.range));
    const totals = await this.engineFor(query).totals(query, spans);
    const imported = await ImportedDays.of(this.database, query, params.imported);
    const days = spans.map((span) => imported.within(span));
    return {
      ...contextOf(query),
      ...imported.marking(days.flat().length),
      granularity: params.granularity,
      ...seriesOf(query, { buckets, totals, days }),
    };
  }

  async breakdown(site: Site, params: BreakdownParams, { visitedOnly = false } = {}): Promise<Breakdown> {
    const query = await this.freshQuery(site, params);
    const { dimension, order, limit, offset, search } = params;
    const sort = params.sort === 'percentage' ? 'visitors' : params.sort;
    const countsEvents = scopeOf(dimension) === 'event';
    if (sort === 'events_count' && !countsEvents)
      throw Problem.field('sort', `cannot be events_count for ${dimension}`);

    const { event_name: eventName, null_label: nullLabel = '' } = params;
    if (eventName && !isPropertyDimension(dimension))
      throw Problem.field('event_name', 'applies only to property:NAME');
    const findsNull = folded(nullLabel).includes(search);
    const ranking: Ranking = {
      dimension,
      sort,
      order,
      limit,
      offset,
      search,
      findsNull,
      eventName,
      visitedOnly,
    };
    // Old quarters have no sheets, so during a change of zone the rollups would have to read the whole log.
    const fitsZone = await rollupsFitZone(this.database, site);
    const imported = await ImportedDays.of(this.database, query, params.imported);
    const { additions, days } = fitsZone ? await imported.breakdown(dimension) : { additions: [], days: 0 };
    // A choice of goals changes no dimension that an import has.
    const { rows, totalRows, totals } = await (days > 0
      ? this.rollups.rank({ ...query, chosenGoals: undefined }, { ...ranking, additions })
      : (fitsZone ? this.engineFor(query, ranking) : this.scans).rank(query, ranking));
    const allVisitors = totals.visitors + (days > 0 ? sumOf(imported.within(query.range), 'visitors') : 0);
    return {
      ...contextOf(query),
      ...imported.marking(days),
      dimension,
      rows: rows.map(({ value, visitors, pageviews, events_count, revenue, worth }) => ({
        value,
        visitors,
        pageviews,
        revenue: toMajor(revenue, site.currency),
        percentage: rounded(100 * ratio(visitors, allVisitors)),
        ...(dimension === 'goal' && { goal_value: worth / WORTH_UNITS }),
        ...(countsEvents && { events_count }),
      })),
      total_rows: totalRows,
      unattributed_revenue: toMajor(totals.unattributed_revenue, site.currency),
    };
  }

  /** The totals of each span. They are in order, and touch. */
  async totalsOver(
    site: Site,
    { filters, goals }: Pick<SummaryParams, 'filters' | 'goals'>,
    spans: Span[],
  ): Promise<Totals[]> {
    const [from, to] = [spans[0]!.from, spans.at(-1)!.to].map((at) => new Date(at).toISOString());
    const query = await queryOf(this.database, site, { from: from!, to: to!, filters, goals });
    return this.engineFor(query).totals(query, spans);
  }

  live(site: Site): Promise<number> {
    return this.repository.activeVisitors(site, liveWindow());
  }

  private async freshQuery(site: Site, params: SummaryParams): Promise<Query> {
    const [query] = await Promise.all([queryOf(this.database, site, params), this.catchUp.before(site)]);
    return query;
  }

  private async liveUnder(query: Query): Promise<number> {
    const all = await this.live(query.site);
    return all === 0 || query.filters.length === 0 ? all : this.scans.live(query, liveWindow());
  }

  private engineFor(query: Query, ranking?: Ranking): Engine {
    return this.rollups.canAnswer(query, ranking) ? this.rollups : this.scans;
  }
}
