import { Tooltip } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import type { Breakdown, BreakdownRow } from '../../../../shared/api/reports';
import { ratio, type NamedDimension } from '../../../../shared/catalogue';
import { formatCount, formatMoney, formatPercent, shortCount, shortMoney } from '../../common/format';
import styles from './bar-list.module.css';
import type { Measure } from './cards';
import { valueLabel } from './value-label';
import { ValueName } from './value-name';

function RowFigures({
  label,
  row,
  currency,
}: {
  label: string;
  row: BreakdownRow;
  currency: string;
}): ReactElement {
  const figures = {
    Visitors: formatCount(row.visitors),
    'Share of visitors': formatPercent(row.percentage),
    'Page views': formatCount(row.pageviews),
    Revenue: formatMoney(row.revenue, currency),
    'Revenue/visitor': formatMoney(ratio(row.revenue, row.visitors), currency),
  };
  return (
    <div className={styles.figures}>
      <strong>{label}</strong>
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Props {
  breakdown: Breakdown;
  measure: Measure;
  heading: ReactNode;
}

/** The top rows, each over a bar of its measure. */
export function BarList({ breakdown, measure, heading }: Props): ReactElement {
  const { rows, currency } = breakdown;
  const dimension = breakdown.dimension as NamedDimension;
  const longest = Math.max(...rows.map((row) => row[measure]));
  // A site that sells nothing gets shares, not a column of zeros.
  const withRevenue = measure === 'revenue' || rows.some((row) => row.revenue !== 0);

  return (
    <table className={styles.list} data-measure={measure}>
      <thead>
        <tr>
          <th>{heading}</th>
          <th>Visitors</th>
          <th>{withRevenue ? 'Revenue' : 'Share'}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Tooltip
            key={JSON.stringify(row.value)}
            title={<RowFigures label={valueLabel(dimension, row.value)} row={row} currency={currency} />}
            mouseEnterDelay={0.3}
            mouseLeaveDelay={0}
            styles={{ root: { pointerEvents: 'none' } }}
            destroyOnHidden
          >
            <tr>
              <th scope="row">
                <span
                  className={styles.bar}
                  style={{ width: `${100 * Math.max(0, ratio(row[measure], longest))}%` }}
                />
                <ValueName dimension={dimension} value={row.value} />
              </th>
              <td>{shortCount(row.visitors)}</td>
              <td>{withRevenue ? shortMoney(row.revenue, currency) : formatPercent(row.percentage)}</td>
            </tr>
          </Tooltip>
        ))}
      </tbody>
    </table>
  );
}

export function BarListSkeleton(): ReactElement {
  return (
    <div className={styles.skeleton}>
      {[92, 74, 61, 48, 40, 31, 24, 18].map((width) => (
        <span key={width} className="skeleton" style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}
