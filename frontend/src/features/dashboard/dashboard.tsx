import type { ReactElement } from 'react';
import { messageOf } from '../../common/api/client';
import { useProjects } from '../../common/api/projects';
import { Failure } from '../../common/ui/failure';
import styles from './dashboard.module.css';
import { GettingStarted } from './getting-started';
import { SiteDashboard, type RenderReports } from './site-dashboard';

export function Dashboard({ children }: { children: RenderReports }): ReactElement {
  const { data, error, isValidating, mutate } = useProjects();

  if (data?.projects.length) return <SiteDashboard projects={data.projects}>{children}</SiteDashboard>;
  if (data) return <GettingStarted />;
  if (error) {
    return (
      <Failure
        page
        title="Could not load your websites"
        cause={messageOf(error)}
        retrying={isValidating}
        onRetry={() => void mutate()}
      />
    );
  }
  return (
    <div className={styles.dashboard} role="status" aria-label="Loading" aria-busy>
      <span className="skeleton" style={{ width: 240, height: 38 }} />
      <span className="skeleton" style={{ height: 560, borderRadius: 14 }} />
    </div>
  );
}
