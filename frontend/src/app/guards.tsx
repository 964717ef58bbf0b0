/** Sends people to sign in, and afterwards back to where they were going. */
import type { ReactElement } from 'react';
import { Navigate, Outlet, useLocation, type Path } from 'react-router-dom';
import { useSession } from '../common/api/session-store';
import { AUTH_PATH, DASHBOARD_PATH } from '../common/paths';

/** Kept in the history entry, not the URL, so that a link cannot choose where sign-in leads. */
type AuthState = { from: Path } | null;

export function SignedInOnly(): ReactElement {
  const { user, signedOutByChoice } = useSession();
  const { pathname, search, hash } = useLocation();
  if (user) return <Outlet />;
  const state: AuthState = signedOutByChoice ? null : { from: { pathname, search, hash } };
  return <Navigate to={AUTH_PATH} state={state} replace />;
}

export function SignedOutOnly(): ReactElement {
  const user = useSession((session) => session.user);
  const state = useLocation().state as AuthState;
  return user ? <Navigate to={state?.from ?? DASHBOARD_PATH} replace /> : <Outlet />;
}
