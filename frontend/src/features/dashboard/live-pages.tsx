import type { ReactElement } from 'react';
import { useSWRConfig } from 'swr';
import type { LivePages as Answer } from '../../../../shared/api/live';
import { LIVE_WINDOW_SECONDS } from '../../../../shared/limits';
import { messageOf } from '../../common/api/client';
import { usePoll } from '../../common/api/use-poll';
import { formatCount } from '../../common/format';
import { LIVE_POLL_MS, livePath } from '../../common/reports/live';
import { Failure } from '../../common/ui/failure';
import styles from './live-pages.module.css';

const WINDOW = `the last ${LIVE_WINDOW_SECONDS / 60} minutes`;

export const livePagesPath = (projectId: string): string => `${livePath(projectId)}/pages`;

/** The pages that the live visitors are on. */
export function LivePages({ projectId }: { projectId: string }): ReactElement {
  const { mutate } = useSWRConfig();
  // The pill takes its count from the same answer, so the two agree.
  const poll = usePoll<Answer>(livePagesPath(projectId), LIVE_POLL_MS, ({ live_visitors }) => {
    void mutate(livePath(projectId), { live_visitors }, { revalidate: false });
  });
  if (poll.error) {
    return (
      <Failure
        title="Could not load the current pages"
        cause={messageOf(poll.error)}
        retrying={poll.isValidating}
        onRetry={() => void poll.mutate()}
      />
    );
  }
  if (!poll.data) return <span className={`skeleton ${styles.loading}`} />;

  const { rows, live_visitors: everyone, total_rows: pages } = poll.data;
  if (everyone === 0) return <p className={styles.nobody}>Nobody has been on the site in {WINDOW}.</p>;
  const elsewhere = rows.reduce((rest, { visitors }) => rest - visitors, everyone);
  const unlisted = pages - rows.length;

  return (
    <section className={styles.pages}>
      <table>
        <thead>
          <tr>
            <th>Current page</th>
            <th>Visitors</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ page, visitors }) => (
            <tr key={page}>
              <th scope="row" className="ellipsis" title={page}>
                {page}
              </th>
              <td>{formatCount(visitors)}</td>
            </tr>
          ))}
          {unlisted > 0 && (
            <tr className={styles.rest}>
              <th scope="row">{unlisted === 1 ? '1 other page' : `${formatCount(unlisted)} other pages`}</th>
              <td>{formatCount(elsewhere)}</td>
            </tr>
          )}
        </tbody>
      </table>
      <p>Visitors active in {WINDOW}</p>
    </section>
  );
}
