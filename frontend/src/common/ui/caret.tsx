import { DownOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';

/** Marks a button that opens a list. */
export const Caret = (): ReactElement => (
  <DownOutlined aria-hidden style={{ color: 'var(--muted)', fontSize: 10 }} />
);
