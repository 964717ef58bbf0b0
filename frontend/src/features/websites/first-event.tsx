import type { ReactElement } from 'react';
import type { Pipeline, Project } from '../../../../shared/api/projects';
import { messageOf } from '../../common/api/client';
import { usePoll } from '../../common/api/use-poll';
import { StatusDot, type Tone } from '../../common/ui/status-dot';
import styles from './wizard.module.css';

const POLL_MS = 1500;

function statusOf(project: Project, pipeline: Pipeline | undefined, error: unknown): [Tone, string, string] {
  if (pipeline?.last_event_at)
    return ['live', 'First event received', `Footfall is counting visits to ${project.name}.`];
  if (error) return ['off', 'Cannot check for events right now', messageOf(error)];
  const reasons = Object.entries(pipeline?.dropped ?? {})
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `${reason.replaceAll('_', ' ')} (${count})`);
  const advice = reasons.length
    ? `Events arrived but were not counted: ${reasons.join(', ')}. Open your site in an ordinary browser.`
    : `Publish the change, then open ${project.name}. This notice changes by itself.`;
  return ['waiting', 'Waiting for the first event', advice];
}

/** Tells the owner whether the snippet works. */
export function FirstEvent({ project }: { project: Project }): ReactElement {
  const { data, error } = usePoll<Pipeline>(`/projects/${project.id}/pipeline`, POLL_MS);
  const [tone, title, text] = statusOf(project, data, error);
  return (
    <div role="status" className={styles.status} data-received={tone === 'live'}>
      <StatusDot tone={tone} />
      <p>
        <strong>{title}</strong>
        {text}
      </p>
    </div>
  );
}
