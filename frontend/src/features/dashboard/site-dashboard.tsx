import { ExperimentOutlined, InfoCircleOutlined, ReloadOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { Project } from '../../../../shared/api/projects';
import type { Granularity } from '../../../../shared/catalogue';
import { installPath } from '../../common/paths';
import { useFilters } from '../../common/reports/filters';
import { GRANULARITY_LABELS } from '../../common/reports/granularity';
import type { ReportQuery } from '../../common/reports/use-report';
import { Caret } from '../../common/ui/caret';
import { ChoiceMenu } from '../../common/ui/choice-menu';
import { LinkButton } from '../../common/ui/link-button';
import { StatusDot } from '../../common/ui/status-dot';
import { useTitle } from '../../common/use-title';
import styles from './dashboard.module.css';
import { LivePill } from './live-pill';
import { SitePicker } from './site-picker';
import { TimeframePicker } from './timeframe-picker';
import { useDashboardView } from './use-dashboard-view';
import { useFreshReports } from './use-fresh-reports';

export type RenderReports = (query: ReportQuery, granularity: Granularity) => ReactNode;

function AwaitingFirstVisit({ project }: { project: Project }): ReactElement {
  return (
    <div className={`panel ${styles.awaiting}`}>
      <StatusDot tone="waiting" />
      <div>
        <h2>Waiting for the first visit</h2>
        <p>Add the tracking script to {project.name} and open the site. This page then fills by itself.</p>
      </div>
      <LinkButton type="primary" to={installPath(project)}>
        Get the script
      </LinkButton>
    </div>
  );
}

/** The controls, and under them the reports that they govern. */
export function SiteDashboard({
  projects,
  children,
}: {
  projects: Project[];
  children: RenderReports;
}): ReactElement {
  const view = useDashboardView(projects);
  const { project, timeframe, granularity } = view;
  const { awaitingFirstEvent, refreshing, refresh } = useFreshReports(project.id);
  const [filters] = useFilters();
  useTitle(project.name);

  return (
    <div className={styles.dashboard}>
      <h1 className="visually-hidden">Dashboard of {project.name}</h1>
      <div className={styles.toolbar}>
        <div className={styles.site}>
          <SitePicker projects={projects} selected={project} onSelect={view.setProject} />
          <LivePill projectId={project.id} />
        </div>
        {project.is_demo && (
          <span className={`${styles.pill} ${styles.demo}`}>
            <ExperimentOutlined aria-hidden /> Demo site: generated data
          </span>
        )}
        <div className={styles.controls}>
          <TimeframePicker timeframe={timeframe} timezone={project.timezone} onChange={view.setTimeframe} />
          <ChoiceMenu
            placement="bottomRight"
            choices={view.granularities.map((value) => ({ value, label: GRANULARITY_LABELS[value] }))}
            value={granularity}
            onChange={view.setGranularity}
          >
            <Button aria-label={`Granularity: ${GRANULARITY_LABELS[granularity]}`}>
              {GRANULARITY_LABELS[granularity]}
              <Caret />
            </Button>
          </ChoiceMenu>
          <Button
            aria-label="Refresh"
            title="Refresh"
            icon={<ReloadOutlined spin={refreshing} />}
            disabled={refreshing}
            onClick={refresh}
          />
        </div>
      </div>
      {view.projectMissing && (
        <p className={`panel ${styles.missing}`} role="status">
          <InfoCircleOutlined aria-hidden /> The link is to a website that is not in your account. This is{' '}
          {project.name}.
        </p>
      )}
      {awaitingFirstEvent && <AwaitingFirstVisit project={project} />}
      {/* Keyed, so that one site's figures never stand under another's name. */}
      <Fragment key={project.id}>
        {children({ projectId: project.id, timezone: project.timezone, timeframe, filters }, granularity)}
      </Fragment>
    </div>
  );
}
