import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { useMemo, type ReactElement } from 'react';
import { Chart } from 'react-chartjs-2';
import { METRICS } from '../../../../shared/catalogue';
import { formatFigure } from '../../common/format';
import { useTheme } from '../../common/theme/theme-store';
import type { Bucket } from './buckets';
import { chartData, chartOptions, type Drawing } from './chart-config';
import { useChartSeries, type ChartType } from './chart-series';
import styles from './overview.module.css';

ChartJs.register(
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

/** Past this, a table is of no use to a listener; a coarser granularity brings it back. */
const MAX_TABLE_ROWS = 200;

/** The chart's figures, for screen readers. */
function ChartTable({ buckets, series, currency }: Drawing): ReactElement {
  return (
    <div className="visually-hidden">
      <table aria-label="Chart data">
        <thead>
          <tr>
            <th>Time</th>
            {series.map(({ metric }) => (
              <th key={metric}>{METRICS[metric].label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {buckets
            .filter(({ figures }) => figures.visitors !== null)
            .map(({ figures, title, unfinished }) => (
              <tr key={figures.date}>
                <th scope="row">{unfinished ? `${title} (so far)` : title}</th>
                {series.map(({ metric }) => (
                  <td key={metric}>{formatFigure(figures[metric] ?? 0, METRICS[metric].format, currency)}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

export function MetricsChart({ buckets, currency }: { buckets: Bucket[]; currency: string }): ReactElement {
  const series = useChartSeries((state) => state.series);
  const palette = useTheme((state) => state.palette);
  const drawing = useMemo(
    () => ({ buckets, series, currency, palette }),
    [buckets, series, currency, palette],
  );
  const data = useMemo(() => chartData(drawing), [drawing]);
  const options = useMemo(() => chartOptions(drawing), [drawing]);

  return (
    <div className={styles.canvas}>
      <Chart<ChartType, (number | null)[]>
        // Chart.js keeps axes and dataset settings that new options leave out, so a new choice gets a new chart.
        key={JSON.stringify(series)}
        type="bar"
        data={data}
        options={options}
        aria-label={`Chart of ${series.map(({ metric }) => METRICS[metric].label).join(', ')}`}
      />
      {buckets.length <= MAX_TABLE_ROWS && <ChartTable {...drawing} />}
    </div>
  );
}
