import { tryPort } from '../../services/config/port';

/** A loopback port that nothing listens on. */
export const freePort = (): Promise<number> => tryPort(0, '127.0.0.1');
