/** Asks for all that the chart draws. Both periods come as one answer, so they are never a mismatched pair. */
import type { Summary, Timeseries } from '../../../../shared/api/reports';
import type { Granularity } from '../../../../shared/catalogue';
import { comparedRangeOf, samePartOf, type Comparison } from '../../common/reports/comparison';
import {
  describeRange,
  inZone,
  isAllTime,
  rangeOf,
  type Range,
  type Timeframe,
} from '../../common/reports/timeframe';
import type { ReportContext } from '../../common/reports/use-report';
import { bucketsOf, fromFirstFigures, hasFigures, withForecast, type Bucket } from './buckets';

export interface ChartAnswer {
  buckets: Bucket[];
  granularity: Granularity;
  currency: string;
  empty: boolean;
  /** The range has imported days that the chart does not count. */
  leavesOutImported: boolean;
  period: string;
  /** The period that it is compared with, in words. */
  otherPeriod: string | null;
}

/** Buckets pair up from the start, so the rest of a longer period is never drawn, and might pass the limit. */
function drawnPartOf(other: Range, range: Range, granularity: Granularity): Range {
  const slack = granularity === 'weekly' || granularity === 'monthly' ? { days: 31 } : { hours: 1 };
  const end = other.from.plus(+range.to - +range.from).plus(slack);
  return end < other.to ? { ...other, to: end } : other;
}

/** The other period's buckets. If it starts elsewhere in its week or month, it is cut to match this one's. */
async function counterparts(
  other: Range,
  range: Range,
  granularity: Granularity,
  { ask, now }: ReportContext,
): Promise<Bucket[]> {
  const place = granularity === 'weekly' ? 'weekday' : granularity === 'monthly' ? 'day' : null;
  if (!place || other.from[place] === range.from[place]) {
    return bucketsOf(
      await ask<Timeseries>('timeseries', { granularity }, drawnPartOf(other, range, granularity)),
      +now,
    );
  }
  const days = Math.round(range.from.diff(other.from, 'days').days);
  const end = range.to.minus({ days });
  const part = end < other.to ? { ...other, to: end } : other;
  const series = await ask<Timeseries>('timeseries', { granularity, shift_days: days }, part);
  const date = (ms: number): string => inZone(ms, now.zoneName!).toFormat('MMM d, yyyy');
  return bucketsOf(series, +now).map((bucket) => ({
    ...bucket,
    title: `${date(bucket.from)} - ${date(bucket.to - 1)}`,
  }));
}

/** Gives each bucket that has begun its counterpart. An unfinished one gets only the same part of it. */
function paired(buckets: Bucket[], others: Bucket[], { ask, now }: ReportContext): Promise<Bucket[]> {
  const local = (ms: number): typeof now => inZone(ms, now.zoneName!);
  return Promise.all(
    buckets.map(async (bucket, index) => {
      const other = others[index];
      if (!other || bucket.figures.visitors === null || other.figures.visitors === null) return bucket;
      if (!bucket.unfinished) return { ...bucket, other };
      const part = samePartOf({ from: local(other.from), to: local(other.to) }, local(bucket.from), now);
      const { metrics } = await ask<Summary>('summary', {}, part);
      const figures = { ...other.figures, ...metrics };
      return { ...bucket, other: { ...other, figures, title: `${other.title} (same part)` } };
    }),
  );
}

export async function loadChart(
  timeframe: Timeframe,
  granularity: Granularity,
  comparison: Comparison,
  context: ReportContext,
): Promise<ChartAnswer> {
  const { ask, now } = context;
  const range = rangeOf(timeframe, now);
  const other = comparedRangeOf(timeframe, comparison, now);
  const [series, others] = await Promise.all([
    ask<Timeseries>('timeseries', { granularity }),
    other && counterparts(other, range, granularity, context),
  ]);
  const own = bucketsOf(series, +now);
  const buckets = others ? await paired(own, others, context) : own;
  return {
    buckets: withForecast(isAllTime(timeframe) ? fromFirstFigures(buckets) : buckets, series),
    granularity,
    currency: series.currency,
    empty: !buckets.some(
      (bucket) => hasFigures(bucket.figures) || (bucket.other && hasFigures(bucket.other.figures)),
    ),
    leavesOutImported: series.imported?.counted_days === 0,
    period: describeRange(range, now),
    otherPeriod: other && describeRange(other, now),
  };
}
