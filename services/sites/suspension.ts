/** What a suspension refuses, and in which words. Operators impose and lift it in `console/suspensions.ts`. */
import { Problem } from '../http/problem';
import type { Site } from './site';

/** SQL for the `suspension` of a row of `projects`. An owner's reason is not for their team to read. */
export const SUSPENSION = `(CASE
  WHEN projects.suspended_at IS NOT NULL THEN jsonb_build_object('reason', projects.suspension_reason)
  WHEN EXISTS (
    SELECT FROM memberships owning JOIN users holder ON holder.id = owning.user_id
    WHERE owning.project_id = projects.id AND owning.role = 'owner' AND holder.suspended_at IS NOT NULL
  ) THEN jsonb_build_object('reason', 'The account of its owner is suspended.')
END)`;

export function suspensionNotice(what: 'account' | 'website', reason: string | null): string {
  const why = reason ? ` Reason: ${reason}${/\p{Sentence_Terminal}$/u.test(reason) ? '' : '.'}` : '';
  return `This ${what} is suspended.${why} Its data is kept. Ask the operator of this installation to restore it.`;
}

export class AccountSuspended extends Problem {
  constructor(reason: string | null) {
    super(403, suspensionNotice('account', reason));
  }
}

/** Only the site's own team and keys are told why. */
export function refuseSuspended({ suspension }: Site, { withReason = false } = {}): void {
  if (!suspension) return;
  throw new Problem(
    403,
    withReason ? suspensionNotice('website', suspension.reason) : 'This website is suspended.',
  );
}
