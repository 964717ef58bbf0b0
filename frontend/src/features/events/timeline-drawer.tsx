import { Drawer } from 'antd';
import { useState, type ReactElement } from 'react';
import useSWR from 'swr';
import type { Timeline } from '../../../../shared/api/events';
import type { Project } from '../../../../shared/api/projects';
import { get, messageOf } from '../../common/api/client';
import { formatCount, formatMoney } from '../../common/format';
import { Failure } from '../../common/ui/failure';
import { PageSpinner } from '../../common/ui/page-spinner';
import { Pager } from './pager';
import { TimelineEntries } from './timeline-entries';
import styles from './timeline.module.css';
import { formatMoment } from './words';

const PAGE_SIZE = 100;

function Profile({ timeline, zone }: { timeline: Timeline; zone: string }): ReactElement {
  const figures = {
    Visits: formatCount(timeline.visits),
    Events: formatCount(timeline.events_count),
    Revenue: formatMoney(timeline.revenue, timeline.currency),
  };
  return (
    <div className={styles.profile}>
      <code>{timeline.visitor_id}</code>
      <p>
        {timeline.user_id && `User ${timeline.user_id} · `}
        First seen {formatMoment(timeline.first_seen_at, zone, { dateStyle: 'medium' })}
      </p>
      <dl>
        {Object.entries(figures).map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Props {
  project: Project;
  visitor: string;
  onClose: () => void;
}

export default function TimelineDrawer({ project, visitor, onClose }: Props): ReactElement {
  const [open, setOpen] = useState(true);
  const [page, setPage] = useState(1);
  const query = new URLSearchParams({
    visitor_id: visitor,
    limit: `${PAGE_SIZE}`,
    offset: `${(page - 1) * PAGE_SIZE}`,
  });
  const { data, error, isValidating, mutate } = useSWR<Timeline, unknown>(
    `/projects/${project.id}/events/timeline?${query}`,
    get,
    { keepPreviousData: true, shouldRetryOnError: false },
  );

  const pager = data && data.total > PAGE_SIZE && (
    <Pager page={page} pages={Math.ceil(data.total / PAGE_SIZE)} onChange={setPage}>
      {formatCount(data.total)} entries
    </Pager>
  );
  return (
    <Drawer
      open={open}
      title="Visitor timeline"
      size="min(520px, 100vw)"
      footer={pager}
      styles={{ body: { padding: 0 }, footer: { padding: 0, border: 0 } }}
      onClose={() => setOpen(false)}
      afterOpenChange={(shown) => shown || onClose()}
    >
      {error ? (
        <Failure
          title="Could not load the timeline"
          cause={messageOf(error)}
          retrying={isValidating}
          onRetry={() => void mutate()}
        />
      ) : data ? (
        <div key={page} className={styles.timeline} role="group" aria-label="Activity" tabIndex={0}>
          <Profile timeline={data} zone={project.timezone} />
          <TimelineEntries entries={data.entries} zone={project.timezone} />
        </div>
      ) : (
        <PageSpinner />
      )}
    </Drawer>
  );
}
