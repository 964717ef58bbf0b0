import useSWR from 'swr';
import type { History } from '../../../../shared/api/history';
import { ALL_TIME_FROM } from '../../../../shared/limits';
import { get } from '../api/client';
import { sitePath } from '../api/site-path';
import type { Timeframe } from './timeframe';

/** Stretches All time back over a site's older history, such as an import's. Few sites have any, so no report waits for this. */
export function useWholeHistory(projectId: string, timeframe: Timeframe): Timeframe {
  const path = timeframe === 'all' ? `${sitePath(projectId)}/stats/history` : null;
  const since = useSWR<History, unknown>(path, get).data?.all_time_from;
  return since && since < ALL_TIME_FROM ? { since } : timeframe;
}
