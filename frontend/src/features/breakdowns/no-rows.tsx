import { InboxOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import type { ReportQuery } from '../../common/reports/use-report';
import { Notice } from '../../common/ui/notice';

export function NoRows({ query }: { query: ReportQuery }): ReactElement {
  const title = query.filters.length > 0 ? 'No data for these filters' : 'No data for this period';
  return <Notice icon={<InboxOutlined />} title={title} />;
}
