import { DownloadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactElement } from 'react';
import type { Summary, Timeseries } from '../../../../shared/api/reports';
import { METRIC_NAMES, METRICS, type Granularity, type Metric } from '../../../../shared/catalogue';
import { useCsvExport, type Table } from '../../common/csv-export';
import type { ReportContext, ReportQuery } from '../../common/reports/use-report';
import { MenuButton } from '../../common/ui/menu-button';

function headerOf(metric: Metric, currency: string): string {
  const { label, format } = METRICS[metric];
  const unit = { count: '', percent: '%', duration: 'seconds', money: currency }[format];
  return unit ? `${label} (${unit})` : label;
}

async function timeseries({ ask }: ReportContext, granularity: Granularity): Promise<Table> {
  const { rows, currency, timezone } = await ask<Timeseries>('timeseries', { granularity });
  // The site's own clock, in a form that spreadsheets read as a date.
  const length = granularity === '15min' || granularity === 'hourly' ? 16 : 10;
  return {
    header: [`Date (${timezone})`, ...METRIC_NAMES.map((metric) => headerOf(metric, currency))],
    rows: rows
      .filter(({ visitors }) => visitors !== null)
      .map((row) => [
        row.date.slice(0, length).replace('T', ' '),
        ...METRIC_NAMES.map((metric) => row[metric]),
      ]),
  };
}

async function totals({ ask }: ReportContext): Promise<Table> {
  const { metrics, currency } = await ask<Summary>('summary');
  return {
    header: ['Metric', 'Value'],
    rows: METRIC_NAMES.map((metric) => [headerOf(metric, currency), metrics[metric]]),
  };
}

export function ExportMenu({
  query,
  granularity,
}: {
  query: ReportQuery;
  granularity: Granularity;
}): ReactElement {
  const { save, pending } = useCsvExport(query);
  const items = [
    {
      key: 'series',
      label: 'Time series as CSV',
      onClick: () => save(granularity, (context) => timeseries(context, granularity)),
    },
    { key: 'totals', label: 'Totals as CSV', onClick: () => save('totals', totals) },
  ];
  return (
    <MenuButton menu={{ items }} placement="bottomRight">
      <Button icon={<DownloadOutlined aria-hidden />} loading={pending}>
        Export
      </Button>
    </MenuButton>
  );
}
