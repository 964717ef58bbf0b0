import type { ReactElement } from 'react';
import type { Live } from '../../../../shared/api/reports';
import { LIVE_WINDOW_SECONDS } from '../../../../shared/limits';
import { usePoll } from '../../common/api/use-poll';
import { formatCount } from '../../common/format';
import { StatusDot, type Tone } from '../../common/ui/status-dot';
import styles from './dashboard.module.css';

const POLL_MS = 10_000;

export const livePath = (projectId: string): string => `/projects/${projectId}/stats/live`;

export function LivePill({ projectId }: { projectId: string }): ReactElement {
  const { data, error, isValidating } = usePoll<Live>(livePath(projectId), POLL_MS);

  function state(): [Tone, string] {
    if (error) return isValidating ? ['waiting', 'Reconnecting'] : ['off', 'Offline'];
    return data ? ['live', `${formatCount(data.live_visitors)} online`] : ['off', 'Connecting'];
  }
  const [tone, text] = state();

  return (
    <span
      role="group"
      aria-label="Live visitors"
      className={styles.pill}
      title={`Visitors active in the last ${LIVE_WINDOW_SECONDS / 60} minutes`}
    >
      <StatusDot tone={tone} />
      {text}
    </span>
  );
}
