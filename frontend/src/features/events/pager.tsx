import { Button } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../common/format';
import styles from './events.module.css';

interface Props {
  page: number;
  pages: number;
  onChange: (page: number) => void;
  /** Says what is shown. */
  children: ReactNode;
}

export function Pager({ page, pages, onChange, children }: Props): ReactElement {
  return (
    <div className={styles.pager}>
      <p role="status">{children}</p>
      <div>
        <Button disabled={page <= 1} onClick={() => onChange(page - 1)}>
          Previous
        </Button>
        <span>
          Page {formatCount(page)} of {formatCount(pages)}
        </span>
        <Button disabled={page >= pages} onClick={() => onChange(page + 1)}>
          Next
        </Button>
      </div>
    </div>
  );
}
