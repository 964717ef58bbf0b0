/** Cuts a range into the buckets of a time series, and makes its rows and forecast of their totals. */
import type { Timeseries } from '../../shared/api/reports';
import type { Totals } from '../../shared/catalogue';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../http/problem';
import { Calendar } from '../time/calendar';
import type { Span } from '../time/span';
import type { ImportedDay } from './imported/imported-days';
import { metricsWith } from './imported/with-imported';
import { meanOf, perMetric } from './metrics';
import type { TimeseriesParams } from './params';
import type { Query } from './query';

const FORECAST_BUCKETS = 3;

export function bucketsOf(
  calendar: Calendar,
  { granularity, shift_days }: TimeseriesParams,
  range: Span,
): Span[] {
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

/** Parallel lists. */
interface Counted {
  buckets: Span[];
  totals: Totals[];
  days: ImportedDay[][];
}

export function seriesOf(
  { site, range }: Query,
  { buckets, totals, days }: Counted,
): Pick<Timeseries, 'rows' | 'forecast'> {
  const calendar = new Calendar(site.timezone);
  const metrics = totals.map((each, index) => metricsWith(each, days[index]!, site.currency));
  const now = Date.now();
  // An event may be dated a few minutes ahead. Its bucket shows it, or the rows would not add up.
  const hasBegun = (index: number): boolean =>
    buckets[index]!.from <= now || totals[index]!.events > 0 || totals[index]!.revenue !== 0;
  const isWhole = ({ from, to }: Span): boolean => from >= range.from && to <= Math.min(now, range.to);
  const basis = metrics.filter((_, index) => isWhole(buckets[index]!)).slice(-FORECAST_BUCKETS);
  const next = buckets.findLast(({ from }) => from <= now)?.to;
  return {
    rows: buckets.map(({ from }, index) => ({
      date: calendar.format(from),
      ...(hasBegun(index) ? metrics[index]! : perMetric(() => null)),
      ...(days[index]!.length > 0 && { imported: true }),
    })),
    forecast: basis.length > 0 ? { date: calendar.format(next!), ...meanOf(basis) } : null,
  };
}
