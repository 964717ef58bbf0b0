import type { ReactElement } from 'react';
import useSWR from 'swr';
import type { Live, Summary } from '../../../../shared/api/reports';
import { LIVE_WINDOW_SECONDS } from '../../../../shared/limits';
import { get } from '../../common/api/client';
import { shortCount } from '../../common/format';
import { livePath } from '../../common/reports/live';
import { useReport, type ReportQuery } from '../../common/reports/use-report';
import { kpiLabel } from './kpi-layout';
import styles from './kpi-tiles.module.css';

/** Follows the header's count, which is polled. Under filters, it asks again whenever that count moves. */
function useLiveVisitors(query: ReportQuery): number | undefined {
  const { data, error } = useSWR<Live, unknown>(livePath(query.projectId), get, {
    revalidateOnMount: false,
    shouldRetryOnError: false,
  });
  const everyone = error ? undefined : data?.live_visitors;
  const filtered = query.filters.length > 0 && Boolean(everyone);
  const picked = useReport(query, ['live', filtered && everyone], async ({ ask, now }) => {
    if (!filtered) return undefined;
    const summary = await ask<Summary>('summary', {}, { from: now.minus({ minutes: 1 }), to: now });
    return summary.metrics.live_visitors;
  });
  return filtered ? picked.data : everyone;
}

/** It describes now, so it has no change, and no place on the chart. */
export function LiveTile({ query }: { query: ReportQuery }): ReactElement {
  const count = useLiveVisitors(query);
  return (
    <div className={styles.tile}>
      <span className={`ellipsis ${styles.label}`}>{kpiLabel('live_visitors')}</span>
      <data className={styles.value} value={count ?? ''}>
        {count === undefined ? '–' : shortCount(count)}
      </data>
      <span className={styles.change}>Last {LIVE_WINDOW_SECONDS / 60} min</span>
    </div>
  );
}
