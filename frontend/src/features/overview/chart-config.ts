/** Turns buckets and the chosen series into what Chart.js draws. */
import type { ChartData, ChartDataset, ChartOptions, ScriptableContext } from 'chart.js';
import { METRICS } from '../../../../shared/catalogue';
import { formatFigure, shortFigure } from '../../common/format';
import type { Palette } from '../../common/theme/theme-store';
import { axisFor } from './axis';
import type { Bucket } from './buckets';
import { METRIC_COLOURS, type ChartType, type Series } from './chart-series';

export interface Drawing {
  buckets: Bucket[];
  series: Series[];
  currency: string;
  palette: Palette;
}

/** The first series has the left axis. The others are on the right, sharing one if their unit is the same. */
const axisId = ({ metric }: Series, index: number): string => (index === 0 ? 'left' : METRICS[metric].format);

function fade(colour: string, { chart }: ScriptableContext<'line'>): CanvasGradient {
  const gradient = chart.ctx.createLinearGradient(0, 0, 0, chart.height);
  gradient.addColorStop(0, `${colour}30`);
  gradient.addColorStop(1, `${colour}00`);
  return gradient;
}

function datasetOf(
  { buckets, series, palette }: Drawing,
  one: Series,
  index: number,
): ChartDataset<ChartType, (number | null)[]> {
  const colour = METRIC_COLOURS[one.metric];
  const data = buckets.map(({ figures }) => figures[one.metric]);
  const unfinished = (at: number): boolean => Boolean(buckets[at]?.unfinished);
  const common = { label: METRICS[one.metric].label, data, yAxisID: axisId(one, index), borderColor: colour };

  if (one.type === 'bar') {
    return {
      ...common,
      type: 'bar',
      order: 1,
      backgroundColor: ({ dataIndex }) => colour + (unfinished(dataIndex) ? '14' : '66'),
      hoverBackgroundColor: ({ dataIndex }) => colour + (unfinished(dataIndex) ? '33' : 'aa'),
      borderWidth: ({ dataIndex }) => Number(unfinished(dataIndex)),
      borderRadius: 4,
      maxBarThickness: 44,
      categoryPercentage: 0.76,
    };
  }
  return {
    ...common,
    type: 'line',
    borderWidth: buckets.length > 200 ? 1.5 : 2.25,
    cubicInterpolationMode: 'monotone',
    // Over bars, a fill would only muddy them.
    fill: index === 0 && series.every(({ type }) => type === 'line') && 'origin',
    backgroundColor: (context: ScriptableContext<'line'>) => fade(colour, context),
    segment: { borderDash: ({ p1DataIndex }) => (unfinished(p1DataIndex) ? [4, 5] : undefined) },
    pointRadius: ({ dataIndex }) => (unfinished(dataIndex) || buckets.length === 1 ? 3.5 : 0),
    pointBackgroundColor: palette.surface,
    pointBorderWidth: 2,
    pointHoverRadius: 4.5,
    pointHoverBorderWidth: 2,
    clip: 8,
  };
}

export const chartData = (drawing: Drawing): ChartData<ChartType, (number | null)[]> => ({
  labels: drawing.buckets.map(({ tick }) => tick),
  datasets: drawing.series.map((one, index) => datasetOf(drawing, one, index)),
});

export function chartOptions({ buckets, series, currency, palette }: Drawing): ChartOptions<ChartType> {
  const font = { family: palette.font, size: 12 };
  const scales: ChartOptions<ChartType>['scales'] = {
    x: {
      offset: series.some(({ type }) => type === 'bar') || buckets.length === 1,
      grid: { display: false },
      border: { display: false },
      ticks: { color: palette.muted, font, maxRotation: 0, autoSkipPadding: 36, sampleSize: 12 },
    },
  };

  for (const id of new Set(series.map(axisId))) {
    const metrics = series.filter((one, index) => axisId(one, index) === id).map(({ metric }) => metric);
    const { format } = METRICS[metrics[0]!];
    const values = metrics.flatMap((metric) => buckets.map(({ figures }) => figures[metric] ?? 0));
    const { min, max, step } = axisFor(values, format);
    scales[id] = {
      type: 'linear',
      position: id === 'left' ? 'left' : 'right',
      min,
      max,
      grid: { display: id === 'left', color: palette.line, drawTicks: false },
      border: { display: false },
      ticks: {
        color: palette.muted,
        font,
        padding: 8,
        stepSize: step,
        callback: (value) => shortFigure(Number(value), format, currency),
      },
    };
  }

  return {
    maintainAspectRatio: false,
    animation: false,
    interaction: { mode: 'index', intersect: false },
    scales,
    plugins: {
      tooltip: {
        backgroundColor: palette.tooltip,
        titleFont: { ...font, weight: 600 },
        bodyFont: { ...font, size: 13 },
        padding: 12,
        cornerRadius: 10,
        caretSize: 0,
        caretPadding: 12,
        bodySpacing: 6,
        titleMarginBottom: 8,
        usePointStyle: true,
        boxWidth: 8,
        boxHeight: 8,
        boxPadding: 6,
        filter: ({ raw }) => raw !== null,
        callbacks: {
          title([item]) {
            const bucket = item && buckets[item.dataIndex];
            return bucket ? bucket.title + (bucket.unfinished ? ' (so far)' : '') : '';
          },
          label({ datasetIndex, raw }) {
            const { label, format } = METRICS[series[datasetIndex]!.metric];
            return `${label}: ${formatFigure(raw as number, format, currency)}`;
          },
          labelColor({ datasetIndex }) {
            const colour = METRIC_COLOURS[series[datasetIndex]!.metric];
            return { backgroundColor: colour, borderColor: colour };
          },
        },
      },
    },
  };
}
