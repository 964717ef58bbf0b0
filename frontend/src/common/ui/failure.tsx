import { WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactElement } from 'react';
import { Notice } from './notice';

interface Props {
  title: string;
  cause: string;
  page?: boolean;
  retrying?: boolean;
  onRetry: () => void;
}

export function Failure({ title, cause, page, retrying, onRetry }: Props): ReactElement {
  const retry = (
    <Button onClick={onRetry} loading={retrying}>
      Retry
    </Button>
  );
  return (
    <Notice role="alert" icon={<WarningOutlined />} title={title} page={page} actions={retry}>
      {cause}
    </Notice>
  );
}
