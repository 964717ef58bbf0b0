import type { ReactElement } from 'react';
import { useProjects } from '../../common/api/projects';
import { ProjectsFailure } from '../../common/ui/projects-failure';
import styles from './dashboard.module.css';
import { GettingStarted } from './getting-started';
import { SiteDashboard, type RenderReports } from './site-dashboard';

export function Dashboard({ children }: { children: RenderReports }): ReactElement {
  const projects = useProjects();
  const { data, error } = projects;

  if (data?.projects.length) return <SiteDashboard projects={data.projects}>{children}</SiteDashboard>;
  if (data) return <GettingStarted />;
  if (error) return <ProjectsFailure projects={projects} />;
  return (
    <div className={styles.dashboard} role="status" aria-label="Loading" aria-busy>
      <span className="skeleton" style={{ width: 240, height: 38 }} />
      <span className="skeleton" style={{ height: 560, borderRadius: 14 }} />
    </div>
  );
}
