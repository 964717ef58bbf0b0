import { AimOutlined, ArrowLeftOutlined, SearchOutlined, SettingOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import { Link, useParams, useSearchParams } from 'react-router-dom';
import type { Project } from '../../../../shared/api/projects';
import { useProjects } from '../../common/api/projects';
import { DASHBOARD_PATH, dashboardPath, settingsPath } from '../../common/paths';
import { ProjectsFailure } from '../../common/ui/projects-failure';
import { LinkButton } from '../../common/ui/link-button';
import { Notice } from '../../common/ui/notice';
import { PageSpinner } from '../../common/ui/page-spinner';
import { useTitle } from '../../common/use-title';
import { GeneralTab } from './general-tab';
import { GoalsTab } from './goals-tab';
import styles from './settings.module.css';

const TABS = [
  { id: 'general', label: 'General', Icon: SettingOutlined, Panel: GeneralTab },
  { id: 'goals', label: 'Goals', Icon: AimOutlined, Panel: GoalsTab },
] as const;

function Settings({ project }: { project: Project }): ReactElement {
  const [params] = useSearchParams();
  const tab = TABS.find(({ id }) => id === params.get('tab')) ?? TABS[0];
  useTitle(`Settings for ${project.name}`);
  return (
    <div className={styles.page}>
      <div className={styles.heading}>
        <div>
          <h1>Settings for {project.name}</h1>
          <p>
            Your website ID is <code>{project.id}</code>
          </p>
        </div>
        <LinkButton to={dashboardPath(project)} icon={<ArrowLeftOutlined aria-hidden />}>
          Back to Dashboard
        </LinkButton>
      </div>
      <nav aria-label="Settings" className={styles.tabs}>
        {TABS.map(({ id, label, Icon }) => (
          <Link key={id} to={settingsPath(project, id)} aria-current={id === tab.id ? 'page' : undefined}>
            <Icon aria-hidden />
            {label}
          </Link>
        ))}
      </nav>
      <div className={styles.panels}>
        <tab.Panel project={project} />
      </div>
    </div>
  );
}

function NotFound(): ReactElement {
  useTitle('Project not found');
  const back = (
    <LinkButton type="primary" to={DASHBOARD_PATH}>
      Back to Projects
    </LinkButton>
  );
  return (
    <Notice page icon={<SearchOutlined />} title="Project not found" actions={back}>
      None of your websites has this ID.
    </Notice>
  );
}

export default function SettingsPage(): ReactElement {
  const { projectId } = useParams();
  const projects = useProjects();
  const { data, error, isValidating } = projects;
  const project = data?.projects.find(({ id }) => id === projectId?.toLowerCase());

  if (project) return <Settings key={project.id} project={project} />;
  if (error) return <ProjectsFailure projects={projects} />;
  return !data || isValidating ? <PageSpinner /> : <NotFound />;
}
