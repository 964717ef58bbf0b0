import { Spin } from 'antd';
import type { ReactElement } from 'react';

export function PageSpinner(): ReactElement {
  return (
    <div
      role="status"
      aria-label="Loading"
      style={{ display: 'grid', placeItems: 'center', minHeight: '70dvh' }}
    >
      <Spin delay={200} />
    </div>
  );
}
