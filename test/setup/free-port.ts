import { steadyPort } from '../../bench/cluster/steady-port';

/** A loopback port that nothing listens on, and that the system will not hand to another test meanwhile. */
export const freePort = steadyPort;
