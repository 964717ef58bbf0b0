/** The requests that change who is signed in. */
import type { Credentials, Session } from '../../../../shared/api/accounts';
import { get, request } from './client';
import { useSession } from './session-store';

const adopt = ({ user }: Session): void => useSession.setState({ user, signedOutByChoice: false });

export async function loadSession(): Promise<void> {
  const before = useSession.getState().user;
  const session = await get<Session>('/auth/session');
  const overtaken = useSession.getState().user !== before;
  if (!overtaken && JSON.stringify(session.user) !== JSON.stringify(before)) adopt(session);
}

export const signIn = async (credentials: Credentials): Promise<void> =>
  adopt(await request<Session>('POST', '/auth/sign-in', credentials));

export const signUp = async (credentials: Credentials): Promise<void> =>
  adopt(await request<Session>('POST', '/auth/sign-up', credentials));

export const claimOperator = async (token: string): Promise<void> =>
  adopt(await request<Session>('POST', '/operator/claim', { token }));

export async function signOut(): Promise<void> {
  await request('POST', '/auth/sign-out');
  useSession.setState({ user: null, signedOutByChoice: true });
}
