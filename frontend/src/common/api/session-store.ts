import { create } from 'zustand';
import type { User } from '../../../../shared/api/accounts';

interface SessionState {
  /** `undefined` until the server has answered; `null` when signed out. */
  user: User | null | undefined;
  /** After a deliberate sign-out, the next person is not sent to the last one's screen. */
  signedOutByChoice: boolean;
}

export const useSession = create<SessionState>(() => ({ user: undefined, signedOutByChoice: false }));
