/** A time series, made ready to draw. */
import { DateTime } from 'luxon';
import type { Timeseries } from '../../../../shared/api/reports';
import { METRIC_NAMES, type Granularity } from '../../../../shared/catalogue';

type Row = Timeseries['rows'][number];

export interface Bucket {
  figures: Row;
  /** For the axis. */
  tick: string;
  /** For the tooltip. */
  title: string;
  unfinished: boolean;
}

const SHAPES: Record<Granularity, { tick: string; title: string }> = {
  '15min': { tick: 'HH:mm', title: 'ccc, MMM d, HH:mm' },
  hourly: { tick: 'HH:mm', title: 'ccc, MMM d, HH:mm' },
  daily: { tick: 'MMM d', title: 'ccc, MMM d, yyyy' },
  weekly: { tick: 'MMM d', title: "'Week of' MMM d, yyyy" },
  monthly: { tick: 'MMM yyyy', title: 'MMMM yyyy' },
};

const DAY_MS = 86_400_000;

export const hasFigures = (row: Row): boolean => METRIC_NAMES.some((metric) => row[metric]);

function tickFormat({ granularity, range }: Timeseries): string {
  const { tick } = SHAPES[granularity];
  const days = Math.round((Date.parse(range.to) - Date.parse(range.from)) / DAY_MS);
  if (tick === 'HH:mm' && days > 1) return 'MMM d, HH:mm';
  return tick === 'MMM d' && days > 366 ? 'MMM d, yyyy' : tick;
}

export function bucketsOf(series: Timeseries, nowMs: number): Bucket[] {
  const shape = SHAPES[series.granularity];
  const tick = tickFormat(series);
  const running = nowMs < Date.parse(series.range.to);
  // The server leaves the future null, so the running bucket is the last one with figures.
  const lastBegun = series.rows.findLastIndex((row) => row.visitors !== null);
  return series.rows.map((figures, index) => {
    // Each date carries the site's offset, which spares a slow zone look-up for every bucket.
    const start = DateTime.fromISO(figures.date, { setZone: true, locale: 'en-US' });
    const unfinished = running && index === lastBegun;
    return { figures, tick: start.toFormat(tick), title: start.toFormat(shape.title), unfinished };
  });
}

/** "All time" begins years before most sites do. Keeps one empty bucket for the line to rise from. */
export const fromFirstFigures = (buckets: Bucket[]): Bucket[] =>
  buckets.slice(Math.max(0, buckets.findIndex(({ figures }) => hasFigures(figures)) - 1));
