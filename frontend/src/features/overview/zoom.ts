import type { Granularity } from '../../../../shared/catalogue';
import { hourFrom, inZone, type Timeframe } from '../../common/reports/timeframe';
import type { Bucket } from './buckets';

/** A quarter of an hour has nothing finer, and the future nothing to show. */
export const canZoom = (bucket: Bucket | undefined, granularity: Granularity): bucket is Bucket =>
  bucket !== undefined && granularity !== '15min' && !bucket.forecast && bucket.figures.visitors !== null;

/** The timeframe that holds just what a bucket counted. */
export function timeframeOf({ from, to }: Bucket, granularity: Granularity, timezone: string): Timeframe {
  if (granularity === 'hourly') return hourFrom(from);
  return { first: inZone(from, timezone).toISODate()!, last: inZone(to - 1, timezone).toISODate()! };
}
