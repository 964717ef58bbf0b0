/** How the outbound client finds addresses, and which of them it may use. */
import { Resolver } from 'node:dns/promises';
import { isPublicAddress } from './public-addresses';

export interface Network {
  /** Empty for an unknown name. */
  resolve(hostname: string): Promise<string[]>;
  allows(address: string): boolean;
}

export const INTERNET: Network = {
  // Not dns.lookup: a slow name server would hold the few threads that files and password hashing share.
  async resolve(hostname) {
    const resolver = new Resolver({ timeout: 1500, tries: 2 });
    const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
    return answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  },
  allows: isPublicAddress,
};
