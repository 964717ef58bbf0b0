import { Button } from 'antd';
import type { ReactElement, ReactNode } from 'react';
import { Failure } from '../ui/failure';
import styles from './report-view.module.css';
import type { Report } from './use-report';

interface Props<Data> {
  report: Report<Data>;
  /** Completes "Could not load …". */
  subject: string;
  skeleton: ReactNode;
  className?: string;
  children: (data: Data) => ReactNode;
}

/** One report's loading, failed and loaded states. */
export function ReportView<Data>({
  report,
  subject,
  skeleton,
  className,
  children,
}: Props<Data>): ReactElement {
  const { data, failure, outdated, retry, retrying } = report;
  return (
    <div className={`${styles.view} ${className ?? ''}`} aria-busy={!failure && (!data || outdated)}>
      {data && <div className={outdated ? styles.outdated : styles.current}>{children(data)}</div>}
      {!data && !failure && skeleton}
      {!data && failure && (
        <Failure title={`Could not load ${subject}`} cause={failure} onRetry={retry} retrying={retrying} />
      )}
      {data && failure && (
        <p className={styles.behind} role="alert">
          Could not refresh {subject}. {failure}
          <Button size="small" onClick={retry} loading={retrying}>
            Retry
          </Button>
        </p>
      )}
    </div>
  );
}
