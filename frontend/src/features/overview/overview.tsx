/** The KPI tiles and the chart. */
import { InfoCircleOutlined, LineChartOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import type { Summary, Timeseries } from '../../../../shared/api/reports';
import type { Granularity } from '../../../../shared/catalogue';
import { formatMoney } from '../../common/format';
import { ReportView } from '../../common/reports/report-view';
import { describeRange, rangeOf } from '../../common/reports/timeframe';
import { useReport, type ReportQuery } from '../../common/reports/use-report';
import { Notice } from '../../common/ui/notice';
import { bucketsOf, fromFirstFigures, hasFigures } from './buckets';
import { ChartLegend } from './chart-legend';
import { KpiSkeleton, KpiTiles } from './kpi-tiles';
import { MetricsChart } from './metrics-chart';
import styles from './overview.module.css';
import { useSummary } from './use-summary';

function UnconvertedNote({ unconverted_revenue: sums, currency }: Summary): ReactElement | null {
  if (sums.length === 0) return null;
  return (
    <p className={styles.note}>
      <InfoCircleOutlined aria-hidden /> Revenue counts {currency} only. Also received, and not converted:{' '}
      {sums.map((sum) => formatMoney(sum.amount, sum.currency)).join(', ')}.
    </p>
  );
}

export function Overview({
  query,
  granularity,
}: {
  query: ReportQuery;
  granularity: Granularity;
}): ReactElement {
  const summary = useSummary(query);
  const chart = useReport(query, ['timeseries', granularity], async ({ ask, now }) => {
    const series = await ask<Timeseries>('timeseries', { granularity });
    const buckets = bucketsOf(series, +now);
    return {
      buckets: query.timeframe === 'all' ? fromFirstFigures(buckets) : buckets,
      currency: series.currency,
      period: describeRange(rangeOf(query.timeframe, now), now),
    };
  });

  return (
    <section className={`panel ${styles.overview}`} aria-label="Overview">
      <ReportView
        report={summary}
        subject="the key figures"
        skeleton={<KpiSkeleton />}
        className={styles.figures}
      >
        {(figures) => <KpiTiles {...figures} />}
      </ReportView>
      <ReportView
        report={chart}
        subject="the chart"
        className={styles.chart}
        skeleton={<span className={`skeleton ${styles.placeholder}`} />}
      >
        {({ buckets, currency, period }) =>
          buckets.some(({ figures }) => hasFigures(figures)) ? (
            <>
              <div className={styles.caption}>
                <ChartLegend />
                <p>
                  {period} · {query.timezone.replaceAll('_', ' ')}
                </p>
              </div>
              <MetricsChart buckets={buckets} currency={currency} />
            </>
          ) : (
            <Notice icon={<LineChartOutlined />} title="No visits in this period">
              Nothing was recorded for {period}. Choose a longer range, or check that the tracking script is
              on your site.
            </Notice>
          )
        }
      </ReportView>
      {summary.data && <UnconvertedNote {...summary.data.current} />}
    </section>
  );
}
