import { DownloadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactElement } from 'react';
import type { BreakdownRow } from '../../../../shared/api/reports';
import { scopeOf, type Dimension } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import type { CsvCell } from '../../common/csv';
import { useCsvExport, type Table } from '../../common/csv-export';
import { dimensionLabel, isCoded, valueLabel } from '../../common/dimensions/value-label';
import { formatCount } from '../../common/format';
import type { ReportContext, ReportQuery } from '../../common/reports/use-report';
import { loadDetails, type DetailsPage, type Listing } from './use-details';

const MOST_ROWS = 10_000;

type Column = [header: string, cell: (row: BreakdownRow) => CsvCell];

function columnsOf(dimension: Dimension, currency: string): Column[] {
  const all: (Column | false)[] = [
    [dimensionLabel(dimension), (row) => valueLabel(dimension, row.value)],
    isCoded(dimension) && ['Code', (row) => row.value],
    ['Visitors', (row) => row.visitors],
    scopeOf(dimension) === 'event'
      ? ['Count', (row) => row.events_count ?? 0]
      : ['Page views', (row) => row.pageviews],
    dimension === 'goal' && [`Goal value (${currency})`, (row) => row.goal_value ?? 0],
    [`Revenue (${currency})`, (row) => row.revenue],
    ['Share of visitors (%)', (row) => row.percentage],
  ];
  return all.filter((column) => column !== false);
}

async function loadTable(context: ReportContext, dimension: Dimension, listing: Listing): Promise<Table> {
  const limit = LIMITS.breakdownRows;
  // By value, since new events can move a row from one stretch to the next while they load.
  const rows = new Map<string | null, BreakdownRow>();
  let page: DetailsPage;
  let offset = 0;
  do {
    page = await loadDetails(context, dimension, listing, { offset, limit });
    for (const row of page.rows) rows.set(row.value, row);
    offset += limit;
  } while (offset < Math.min(page.total_rows, MOST_ROWS));

  const columns = columnsOf(dimension, page.currency);
  return {
    header: columns.map(([header]) => header),
    rows: [...rows.values()].map((row) => columns.map(([, cell]) => cell(row))),
    ...(page.total_rows > rows.size && {
      shortfall: `The file holds ${formatCount(rows.size)} of ${formatCount(page.total_rows)} rows. Search or filter to reach the rest.`,
    }),
  };
}

interface Props {
  query: ReportQuery;
  dimension: Dimension;
  listing: Listing;
}

/** Saves every page of the details, as they are searched and sorted. */
export function ExportButton({ query, dimension, listing }: Props): ReactElement {
  const { save, pending } = useCsvExport(query);
  return (
    <Button
      icon={<DownloadOutlined aria-hidden />}
      title={`All pages, up to ${formatCount(MOST_ROWS)} rows`}
      loading={pending}
      onClick={() => save(dimension, (context) => loadTable(context, dimension, listing))}
    >
      Export CSV
    </Button>
  );
}
