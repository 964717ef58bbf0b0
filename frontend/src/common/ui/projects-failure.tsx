import type { ReactElement } from 'react';
import { messageOf } from '../api/client';
import type { useProjects } from '../api/projects';
import { Failure } from './failure';

/** For a screen that cannot begin without the list of sites. */
export function ProjectsFailure({ projects }: { projects: ReturnType<typeof useProjects> }): ReactElement {
  return (
    <Failure
      page
      title="Could not load your websites"
      cause={messageOf(projects.error)}
      retrying={projects.isValidating}
      onRetry={() => void projects.mutate()}
    />
  );
}
