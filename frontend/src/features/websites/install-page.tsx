import { Checkbox } from 'antd';
import { useState, type ReactElement } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import type { Project } from '../../../../shared/api/projects';
import { messageOf } from '../../common/api/client';
import { useProjects, useProjectWrites } from '../../common/api/projects';
import { dashboardPath, NEW_SITE_PATH } from '../../common/paths';
import { Failure } from '../../common/ui/failure';
import { LinkButton } from '../../common/ui/link-button';
import { PageSpinner } from '../../common/ui/page-spinner';
import { useToast } from '../../common/ui/use-toast';
import { FirstEvent } from './first-event';
import { snippetOf } from './snippet';
import { SnippetBox } from './snippet-box';
import { WizardFrame } from './wizard-frame';
import styles from './wizard.module.css';

function Install({ project }: { project: Project }): ReactElement {
  const { change } = useProjectWrites();
  const toast = useToast();
  // The box follows the click at once. The snippet waits until the server has agreed.
  const [saving, setSaving] = useState<boolean | null>(null);

  function allowLocalhost(allowed: boolean): void {
    if (saving !== null) return;
    setSaving(allowed);
    change(project.id, { allow_localhost: allowed })
      .catch((error) => toast('error', 'Failed to update settings', messageOf(error)))
      .finally(() => setSaving(null));
  }

  const lead = (
    <>
      Paste this into the <code>&lt;head&gt;</code> of every page of <strong>{project.name}</strong>.
    </>
  );
  return (
    <WizardFrame step="Install script" title="Install the tracking script" lead={lead}>
      <SnippetBox snippet={snippetOf(project)} />
      <div>
        <Checkbox
          checked={saving ?? project.allow_localhost}
          onChange={({ target }) => allowLocalhost(target.checked)}
        >
          Allow localhost debugging
        </Checkbox>
        <p className={styles.aside}>
          Counts visits to pages served from your own computer. It changes the script.
        </p>
      </div>
      <FirstEvent project={project} />
      <LinkButton type="primary" size="large" to={dashboardPath(project)}>
        Continue
      </LinkButton>
    </WizardFrame>
  );
}

export default function InstallPage(): ReactElement {
  const [params] = useSearchParams();
  const { data, error, isValidating, mutate } = useProjects();
  // The snippet is built from the stored site, never from the address's `domain`.
  const project = data?.projects.find(({ id }) => id === params.get('websiteId'));

  if (project) return <Install key={project.id} project={project} />;
  if (error) {
    return (
      <Failure
        page
        title="Could not load the website"
        cause={messageOf(error)}
        onRetry={() => void mutate()}
      />
    );
  }
  return !data || isValidating ? <PageSpinner /> : <Navigate to={NEW_SITE_PATH} replace />;
}
