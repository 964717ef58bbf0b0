import { CompassOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import { DASHBOARD_PATH } from '../common/paths';
import { LinkButton } from '../common/ui/link-button';
import { Notice } from '../common/ui/notice';
import { useTitle } from '../common/use-title';

export function NotFoundPage(): ReactElement {
  useTitle('Page not found');
  const home = (
    <LinkButton type="primary" to={DASHBOARD_PATH}>
      Go to the dashboard
    </LinkButton>
  );
  return (
    <main>
      <Notice page icon={<CompassOutlined />} title="Page not found" actions={home}>
        There is nothing at this address. The link may be old or mistyped.
      </Notice>
    </main>
  );
}
