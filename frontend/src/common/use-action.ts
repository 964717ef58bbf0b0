import { useState } from 'react';
import { messageOf } from './api/client';

interface Action {
  run: (work: () => Promise<void>) => void;
  pending: boolean;
  /** Why the last run failed. */
  failure: string | null;
}

/** The state of a form's request. */
export function useAction(): Action {
  const [pending, setPending] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const run = (work: () => Promise<void>): void => {
    if (pending) return;
    setPending(true);
    setFailure(null);
    work()
      .catch((error: unknown) => setFailure(messageOf(error)))
      .finally(() => setPending(false));
  };
  return { run, pending, failure };
}
