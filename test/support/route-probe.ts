/** Tries a route as one caller, over HTTP, without changing anything. */
import { randomUUID } from 'node:crypto';
import { AccessGuard } from '../../services/app/access.guard';
import { Problem } from '../../services/http/problem';

const PROBE = 'x-route-probe';
const STOPPED = 418;
const admitted = new Set<string>();

/**
 * The real guard decides. A probe that it admits is noted, and one that would write is then stopped short of its
 * handler. So routes that delete a site are safe to try, and a handler's own 404 is never taken for a refusal.
 */
export function watchGuard() {
  const { canActivate } = AccessGuard.prototype;
  return jest.spyOn(AccessGuard.prototype, 'canActivate').mockImplementation(async function (
    this: AccessGuard,
    context,
  ) {
    const isAdmitted = await canActivate.call(this, context);
    const { method, headers } = context.switchToHttp().getRequest();
    if (!isAdmitted || !headers[PROBE]) return isAdmitted;
    admitted.add(headers[PROBE]);
    if (method !== 'GET') throw new Problem(STOPPED, 'Admitted');
    return true;
  });
}

/** Only the head of the answer is read, as a stream of events has no end. */
export async function probe(method: string, url: string, headers: Record<string, string>) {
  const id = randomUUID();
  const stop = new AbortController();
  const response = await fetch(url, {
    method,
    headers: { ...headers, [PROBE]: id },
    redirect: 'manual',
    signal: stop.signal,
  });
  if (response.headers.get('content-type')?.includes('event-stream')) stop.abort();
  else await response.arrayBuffer();
  return { status: response.status, passedGuard: admitted.delete(id) };
}
