/** The one way to the REST API. Every failure becomes an `ApiError` whose message is fit to show. */
import type { ProblemBody } from '../../../../shared/api/problem';
import { noteServerDate } from './server-clock';
import { useSession } from './session-store';

const TIMEOUT_MS = 60_000;

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status: number,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof ApiError ? error.message : 'An unexpected error occurred.';

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const askedBy = useSession.getState().user;
  const response = await fetch(`/api/v1${path}`, {
    method,
    cache: 'no-store',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
  }).catch(() => {
    throw new ApiError('The server did not answer. Check your connection and try again.', 0);
  });
  noteServerDate(response.headers.get('date'));
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as Answer;

  // A late refusal of an earlier session must not end the present one.
  if (response.status === 401 && askedBy && useSession.getState().user === askedBy) {
    useSession.setState({ user: null });
  }
  // A proxy in between may answer with a page of its own.
  const problem = (await response.json().catch(() => null)) as Partial<ProblemBody> | null;
  throw new ApiError(
    problem?.detail ?? `The server answered with error ${response.status}.`,
    response.status,
  );
}

export const get = <Answer>(path: string): Promise<Answer> => request<Answer>('GET', path);
