import { useEffect } from 'react';
import useSWR, { type SWRResponse } from 'swr';
import { get } from './client';

/** Asks again at an interval while the tab is visible. Unlike SWR's own polling, a failure does not stop it. */
export function usePoll<Answer>(
  path: string,
  intervalMs: number,
  onAnswer?: (answer: Answer) => void,
): SWRResponse<Answer, unknown> {
  const poll = useSWR<Answer, unknown>(path, get, {
    shouldRetryOnError: false,
    dedupingInterval: 0,
    onSuccess: (answer) => onAnswer?.(answer),
  });
  const { mutate } = poll;
  useEffect(() => {
    let asking = false;
    const timer = setInterval(() => {
      if (asking || document.hidden) return;
      asking = true;
      void mutate().finally(() => (asking = false));
    }, intervalMs);
    return () => clearInterval(timer);
  }, [mutate, intervalMs]);
  return poll;
}
