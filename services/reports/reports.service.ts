/** Makes a query of each request, sends it to the engine that fits, and shapes the answer. */
import { Injectable } from '@nestjs/common';
import type { Breakdown, Summary, Timeseries } from '../../shared/api/reports';
import { isPropertyDimension, ratio, scopeOf, type Totals } from '../../shared/catalogue';
import { LIMITS } from '../../shared/limits';
import { Database } from '../database/database';
import { WORTH_UNITS } from '../goals/goal-rules';
import { Problem } from '../http/problem';
import { liveWindow } from '../live/live-window';
import { toMajor } from '../money/money';
import { rollupsFitZone } from '../rollup/zone-change';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { overlap, type Span } from '../time/span';
import { folded } from './case-folding';
import { ImportedDays } from './imported/imported-days';
import { metricsWith, sumOf } from './imported/with-imported';
import { meanOf, perMetric, rounded } from './metrics';
import type { BreakdownParams, SummaryParams, TimeseriesParams, TotalsParams } from './params';
import type { Engine, Query, Ranking } from './query';
import { contextOf, queryOf } from './query-of';
import { ReportsRepository } from './reports.repository';
import { RollupEngine } from './rollups/rollup-engine';
import { ScanEngine } from './scan/scan-engine';

const FORECAST_BUCKETS = 3;

function bucketsOf(calendar: Calendar, { granularity, shift_days }: TimeseriesParams, range: Span): Span[] {
  // Days and finer buckets line up by themselves.
  const days = granularity === 'weekly' || granularity === 'monthly' ? shift_days : 0;
  const moved = (span: Span, count: number): Span =>
    count === 0 ? span : { from: calendar.addDays(span.from, count), to: calendar.addDays(span.to, count) };
  const buckets: Span[] = [];
  for (const bucket of calendar.buckets(granularity, moved(range, days))) {
    if (buckets.push(moved(bucket, -days)) <= LIMITS.buckets) continue;
    throw Problem.field('granularity', `gives more than ${LIMITS.buckets} buckets over this range`);
  }
  // A clock change can push an end of the range just past its day.
  const inside = buckets.filter(({ from, to }) => to > range.from && from < range.to);
  if (inside.length === 0) return [range];
  inside[0]!.from = Math.min(inside[0]!.from, range.from);
  inside.at(-1)!.to = Math.max(inside.at(-1)!.to, range.to);
  return inside;
}

@Injectable()
export class ReportsService {
  constructor(
    private readonly database: Database,
    private readonly repository: ReportsRepository,
    private readonly rollups: RollupEngine,
    private readonly scans: ScanEngine,
  ) {}

  async summary(site: Site, params: TotalsParams): Promise<Summary> {
    const query = await queryOf(this.database, site, params);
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
    const query = await queryOf(this.database, site, params);
    const calendar = new Calendar(site.timezone);
    const buckets = bucketsOf(calendar, params, query.range);
    const spans = buckets.map((bucket) => overlap(bucket, query.range));
    const totals = await this.engineFor(query).totals(query, spans);
    const imported = await ImportedDays.of(this.database, query, params.imported);
    const days = spans.map((span) => imported.within(span));
    const metrics = totals.map((each, index) => metricsWith(each, days[index]!, site.currency));

    const now = Date.now();
    // An event may be dated a few minutes ahead. Its bucket shows it, or the rows would not add up.
    const hasBegun = (index: number): boolean =>
      buckets[index]!.from <= now || totals[index]!.events > 0 || totals[index]!.revenue !== 0;
    const isWhole = (index: number): boolean =>
      spans[index]!.from === buckets[index]!.from && buckets[index]!.to <= Math.min(now, query.range.to);
    const basis = metrics.filter((_, index) => isWhole(index)).slice(-FORECAST_BUCKETS);
    const next = buckets.findLast(({ from }) => from <= now)?.to;
    return {
      ...contextOf(query),
      ...imported.marking(days.flat().length),
      granularity: params.granularity,
      rows: buckets.map(({ from }, index) => ({
        date: calendar.format(from),
        ...(hasBegun(index) ? metrics[index]! : perMetric(() => null)),
        ...(days[index]!.length > 0 && { imported: true }),
      })),
      forecast: basis.length > 0 ? { date: calendar.format(next!), ...meanOf(basis) } : null,
    };
  }

  async breakdown(site: Site, params: BreakdownParams, { visitedOnly = false } = {}): Promise<Breakdown> {
    const query = await queryOf(this.database, site, params);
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

  private async liveUnder(query: Query): Promise<number> {
    const all = await this.live(query.site);
    return all === 0 || query.filters.length === 0 ? all : this.scans.live(query, liveWindow());
  }

  private engineFor(query: Query, ranking?: Ranking): Engine {
    return this.rollups.canAnswer(query, ranking) ? this.rollups : this.scans;
  }
}
