/** Checks the very addresses that a socket will use, so a name cannot change its answer after the check. */
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import type { Network } from './network';
import { OutboundError } from './outbound-error';

const refusal = (host: string): OutboundError =>
  new OutboundError('refused', `${host} is not a public address.`);

/** `signal` destroys the sockets, also those that are still connecting. */
export function guardedConnector(network: Network, signal: AbortSignal): buildConnector.connector {
  async function addressesOf(hostname: string): Promise<string[]> {
    const addresses = await network.resolve(hostname);
    if (addresses.length === 0) throw new OutboundError('unreachable', `${hostname} was not found.`);
    if (!addresses.every((address) => network.allows(address))) throw refusal(hostname);
    return addresses;
  }

  const lookup: LookupFunction = (hostname, { all }, done) => {
    addressesOf(hostname).then(
      (addresses) => {
        const found = addresses.map((address) => ({ address, family: isIP(address) }));
        if (all) done(null, found);
        else done(null, found[0]!.address, found[0]!.family);
      },
      (error: Error) => done(error, ''),
    );
  };
  const options = { lookup, signal };
  const connect = buildConnector(options);

  return (target, done) => {
    // Node looks up no literal address.
    const host = target.hostname.replace(/^\[(.*)\]$/, '$1');
    if (isIP(host) && !network.allows(host)) queueMicrotask(() => done(refusal(host), null));
    else connect(target, done);
  };
}
