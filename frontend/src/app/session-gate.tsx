import type { ReactElement, ReactNode } from 'react';
import useSWR, { SWRConfig } from 'swr';
import { messageOf } from '../common/api/client';
import { loadSession } from '../common/api/session';
import { useSession } from '../common/api/session-store';
import { Failure } from '../common/ui/failure';
import { PageSpinner } from '../common/ui/page-spinner';

const OWN_CACHE = { provider: () => new Map() };

/** Holds the app back until it is known who is signed in, and gives each user a cache of their own. */
export function SessionGate({ children }: { children: ReactNode }): ReactElement {
  const user = useSession((session) => session.user);
  // SWR asks again when the tab regains focus, which notices a sign-in or sign-out in another tab.
  const { error, isValidating, mutate } = useSWR<void, unknown>('session', loadSession);

  if (user !== undefined) {
    return (
      <SWRConfig key={user?.id} value={OWN_CACHE}>
        {children}
      </SWRConfig>
    );
  }
  if (!error) return <PageSpinner />;
  return (
    <Failure
      page
      title="Could not reach Footfall"
      cause={messageOf(error)}
      retrying={isValidating}
      onRetry={() => void mutate()}
    />
  );
}
