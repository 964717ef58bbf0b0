import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Tooltip } from 'antd';
import type { CSSProperties, ReactElement } from 'react';
import { METRICS, type Metric } from '../../../../shared/catalogue';
import { formatFigure, formatPercent, shortCount, shortFigure } from '../../common/format';
import { changeOf, isComparable, type Change } from './change';
import { MAX_SERIES, METRIC_COLOURS, TILE_METRICS, useChartSeries } from './chart-series';
import styles from './kpi-tiles.module.css';
import type { ComparedSummary } from './use-summary';

function ChangeMark({ percent, verdict }: Change): ReactElement {
  if (percent === 0) return <span className={styles.change}>No change</span>;
  const Arrow = percent > 0 ? ArrowUpOutlined : ArrowDownOutlined;
  const size = Math.abs(percent);
  return (
    <span className={styles.change} data-verdict={verdict}>
      <Arrow aria-label={percent > 0 ? 'up' : 'down'} />
      {size < 1000 ? formatPercent(size) : `${shortCount(size)}%`}
    </span>
  );
}

function Tile({ metric, current, previous }: ComparedSummary & { metric: Metric }): ReactElement {
  const { series, toggle } = useChartSeries();
  const { label, format } = METRICS[metric];
  const charted = series.some((one) => one.metric === metric);
  const value = current.metrics[metric];
  const exact = (figure: number): string => formatFigure(figure, format, current.currency);

  const details = (
    <div className={styles.details}>
      <strong>
        {label}: {exact(value)}
      </strong>
      {previous && (
        <span>
          {exact(previous.metrics[metric])} in {previous.period}
        </span>
      )}
      {!charted && series.length === MAX_SERIES && (
        <span>The chart holds {MAX_SERIES} metrics. Turn one off to add this one.</span>
      )}
    </div>
  );

  return (
    <Tooltip
      title={details}
      trigger={['hover', 'focus']}
      placement="bottom"
      mouseEnterDelay={0.35}
      destroyOnHidden
    >
      <button
        type="button"
        className={styles.tile}
        style={{ '--metric': METRIC_COLOURS[metric] } as CSSProperties}
        aria-pressed={charted}
        onClick={() => toggle(metric)}
      >
        <span className={`ellipsis ${styles.label}`}>{label}</span>
        <data className={styles.value} value={value}>
          {shortFigure(value, format, current.currency)}
        </data>
        {previous && isComparable(metric, current.metrics, previous.metrics) && (
          <ChangeMark {...changeOf(metric, value, previous.metrics[metric])} />
        )}
      </button>
    </Tooltip>
  );
}

export function KpiTiles(summary: ComparedSummary): ReactElement {
  return (
    <div className={styles.tiles} role="group" aria-label="Key figures">
      {TILE_METRICS.map((metric) => (
        <Tile key={metric} metric={metric} {...summary} />
      ))}
    </div>
  );
}

export function KpiSkeleton(): ReactElement {
  return (
    <div className={styles.tiles}>
      {TILE_METRICS.map((metric) => (
        <div key={metric} className={styles.tile}>
          <span className={`ellipsis ${styles.label}`}>{METRICS[metric].label}</span>
          <span className="skeleton" style={{ width: '70%', height: 26, margin: '3px 0' }} />
          <span className="skeleton" style={{ width: '45%', height: 14 }} />
        </div>
      ))}
    </div>
  );
}
