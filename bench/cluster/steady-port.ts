import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { tryPort } from '../../services/config/port';

/**
 * A loopback port that stays free while its server is down. It lies below those that the system hands out, and this
 * process holds the UDP port of the same number until it ends, which keeps other callers off it.
 */
export async function steadyPort(): Promise<number> {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    const claim = createSocket('udp4').unref();
    try {
      await once(claim.bind(port, '127.0.0.1'), 'listening');
      return await tryPort(port, '127.0.0.1');
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}
