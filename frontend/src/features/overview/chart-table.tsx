import type { ReactElement } from 'react';
import { METRICS } from '../../../../shared/catalogue';
import { headingOf, writeFigure } from './buckets';
import type { Drawing } from './chart-config';

/** Past this, a table is of no use to a listener; a coarser granularity brings it back. */
const MAX_ROWS = 200;

/** The chart's figures, for screen readers. */
export function ChartTable({ buckets, series, currency }: Drawing): ReactElement | null {
  if (buckets.length > MAX_ROWS) return null;
  const compared = buckets.some(({ other }) => other);
  return (
    <div className="visually-hidden">
      <table aria-label="Chart data">
        <thead>
          <tr>
            <th>Time</th>
            {series.map(({ metric }) => (
              <th key={metric}>{METRICS[metric].label}</th>
            ))}
            {compared && <th>Compared with</th>}
            {compared && series.map(({ metric }) => <th key={metric}>{METRICS[metric].label} then</th>)}
          </tr>
        </thead>
        <tbody>
          {buckets
            .filter(({ figures }) => figures.visitors !== null)
            .map((bucket) => (
              <tr key={bucket.figures.date}>
                <th scope="row">{headingOf(bucket)}</th>
                {series.map(({ metric }) => (
                  <td key={metric}>{writeFigure(bucket, metric, currency)}</td>
                ))}
                {bucket.other && <td>{bucket.other.title}</td>}
                {bucket.other &&
                  series.map(({ metric }) => (
                    <td key={metric}>{writeFigure(bucket.other!, metric, currency)}</td>
                  ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
