import { ArrowDownOutlined, ArrowUpOutlined, SearchOutlined } from '@ant-design/icons';
import { Input, Modal, Pagination } from 'antd';
import { useEffect, useState, type ReactElement } from 'react';
import type { BreakdownSort } from '../../../../shared/api/reports';
import { DIMENSIONS, type NamedDimension } from '../../../../shared/catalogue';
import { formatCount, formatMoney, formatPercent } from '../../common/format';
import { ReportView } from '../../common/reports/report-view';
import type { ReportQuery } from '../../common/reports/use-report';
import { Notice } from '../../common/ui/notice';
import { BarListSkeleton } from './bar-list';
import type { CardDefinition, Measure } from './cards';
import styles from './details-dialog.module.css';
import { PAGE_SIZE, useDetails, type Listing } from './use-details';
import { valueLabel } from './value-label';
import { ValueName } from './value-name';

const TYPING_PAUSE_MS = 250;

interface Props {
  title: string;
  query: ReportQuery;
  dimension: NamedDimension;
  measure: Measure;
  credit: CardDefinition['credit'];
  onClose: () => void;
}

export default function DetailsDialog({
  title,
  query,
  dimension,
  measure,
  credit,
  onClose,
}: Props): ReactElement {
  const [open, setOpen] = useState(true);
  const [typed, setTyped] = useState('');
  const [listing, setListing] = useState<Listing>({ search: '', sort: measure, order: 'desc', page: 1 });
  const report = useDetails(query, dimension, listing);

  useEffect(() => {
    const search = typed.trim();
    const timer = setTimeout(
      () => setListing((last) => (last.search === search ? last : { ...last, search, page: 1 })),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  // A rolling range can shrink under the last page.
  const lastPage =
    report.data && !report.outdated && Math.max(1, Math.ceil(report.data.total_rows / PAGE_SIZE));
  if (lastPage && listing.page > lastPage) setListing({ ...listing, page: lastPage });

  function column(sort: BreakdownSort, label: string): ReactElement {
    const order = listing.sort === sort && listing.order;
    const Arrow = order === 'asc' ? ArrowUpOutlined : ArrowDownOutlined;
    return (
      <th aria-sort={order ? `${order}ending` : undefined}>
        <button
          type="button"
          onClick={() => setListing({ ...listing, sort, order: order === 'desc' ? 'asc' : 'desc', page: 1 })}
        >
          {label} {order && <Arrow aria-hidden />}
        </button>
      </th>
    );
  }

  return (
    <Modal
      open={open}
      title={title}
      width={760}
      style={{ top: 40 }}
      footer={null}
      onCancel={() => setOpen(false)}
      afterClose={onClose}
    >
      <Input
        className={styles.search}
        placeholder="Search..."
        aria-label="Search"
        maxLength={200}
        allowClear
        prefix={<SearchOutlined aria-hidden />}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <ReportView
        report={report}
        subject="the details"
        skeleton={<BarListSkeleton />}
        className={styles.results}
      >
        {({ rows, total_rows: total, offset, currency }) =>
          total === 0 ? (
            <Notice
              icon={<SearchOutlined />}
              title={listing.search ? 'No results found' : 'No data for this period'}
            />
          ) : (
            <>
              <table className={styles.table}>
                <thead>
                  <tr>
                    {column('value', DIMENSIONS[dimension].label)}
                    {column('visitors', 'Visitors')}
                    {column('revenue', 'Revenue')}
                    {column('percentage', '%')}
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <tr key={JSON.stringify(row.value)}>
                      <th scope="row" title={valueLabel(dimension, row.value)}>
                        <ValueName dimension={dimension} value={row.value} />
                      </th>
                      <td>{formatCount(row.visitors)}</td>
                      <td>{formatMoney(row.revenue, currency)}</td>
                      <td>{formatPercent(row.percentage)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
              <div className={styles.paging}>
                <p role="status">
                  Showing {formatCount(offset + 1)} to {formatCount(offset + rows.length)} of{' '}
                  {formatCount(total)} results
                </p>
                <Pagination
                  size="small"
                  hideOnSinglePage
                  showSizeChanger={false}
                  pageSize={PAGE_SIZE}
                  total={total}
                  current={listing.page}
                  onChange={(page) => setListing({ ...listing, page })}
                />
              </div>
            </>
          )
        }
      </ReportView>
      {credit && (
        <a className={styles.credit} href={credit.href} target="_blank" rel="noreferrer">
          {credit.label}
        </a>
      )}
    </Modal>
  );
}
