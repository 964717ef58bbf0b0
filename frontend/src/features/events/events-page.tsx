import { UnorderedListOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import { useProjects } from '../../common/api/projects';
import { NEW_SITE_PATH } from '../../common/paths';
import { ProjectsFailure } from '../../common/ui/projects-failure';
import { LinkButton } from '../../common/ui/link-button';
import { Notice } from '../../common/ui/notice';
import { PageSpinner } from '../../common/ui/page-spinner';
import { useTitle } from '../../common/use-title';
import { SiteEvents } from './site-events';

export default function EventsPage(): ReactElement {
  useTitle('Event Details');
  const projects = useProjects();
  const { data, error } = projects;

  if (data?.projects.length) return <SiteEvents projects={data.projects} />;
  if (data) {
    const add = (
      <LinkButton type="primary" to={NEW_SITE_PATH}>
        Add website
      </LinkButton>
    );
    return (
      <Notice page icon={<UnorderedListOutlined />} title="No events yet" actions={add}>
        Add a website, and each of its events will be listed here.
      </Notice>
    );
  }
  if (!error) return <PageSpinner />;
  return <ProjectsFailure projects={projects} />;
}
