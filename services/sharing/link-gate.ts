/** Lets the holders of a public link in. It reads the database each time, so a change applies at once. */
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { EXPECTS_REVENUE, UNLOCK_HEADER } from '../../shared/public-dashboard';
import { verifyPassword } from '../accounts/passwords';
import { Database } from '../database/database';
import { storable } from '../database/storable';
import { clientAddress } from '../http/client-address';
import { Problem } from '../http/problem';
import { addressKey, Throttle } from '../http/throttle';
import { SitesRepository } from '../sites/sites.repository';
import { refuseSuspended } from '../sites/suspension';
import type { PublicLink } from './public-link';
import { isUnlock, newUnlock } from './unlocks';

export const LINK_LIMITS = {
  readsPerAddressMinute: 300,
  readsPerLinkMinute: 3000,
  guessesPerAddressQuarter: 10,
  guessesPerLinkQuarter: 100,
} as const;

const BUSY = 'This dashboard is being asked too often. Try again in a minute.';
const GUESSED = 'Too many wrong passwords. Try again in 15 minutes.';

const callerOf = (request: FastifyRequest): string => addressKey(clientAddress(request));

@Injectable()
export class LinkGate {
  private readonly addressReads = new Throttle(LINK_LIMITS.readsPerAddressMinute, 60, BUSY);
  private readonly linkReads = new Throttle(LINK_LIMITS.readsPerLinkMinute, 60, BUSY);
  private readonly addressGuesses = new Throttle(LINK_LIMITS.guessesPerAddressQuarter, 900, GUESSED);
  private readonly linkGuesses = new Throttle(LINK_LIMITS.guessesPerLinkQuarter, 900, GUESSED);

  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
  ) {}

  async admit(request: FastifyRequest, evenLocked: boolean): Promise<PublicLink> {
    await this.addressReads.take(callerOf(request));
    const link = await this.find((request.params as { token: string }).token);
    if (!link) throw new Problem(404, 'This dashboard is not shared, or its link has changed.');
    refuseSuspended(link.site);
    if (evenLocked) return link;

    const { passwordHash, token } = link;
    if (passwordHash && !isUnlock(String(request.headers[UNLOCK_HEADER]), passwordHash, token))
      throw new Problem(401, 'This dashboard needs a password.');
    await this.linkReads.take(token);
    if (!link.showsRevenue && (request.query as Record<string, unknown>)[EXPECTS_REVENUE] === 'true')
      throw new Problem(403, 'This dashboard does not show revenue.');
    return link;
  }

  async unlock(
    request: FastifyRequest,
    { passwordHash, token }: PublicLink,
    password: string,
  ): Promise<string> {
    if (!passwordHash) return '';
    // Counted before the check, so that guesses sent together cannot all pass the limit.
    const guesser = `${callerOf(request)} ${token}`;
    await this.addressGuesses.take(guesser);
    await this.linkGuesses.take(token);
    if (!(await verifyPassword(password.trim(), passwordHash)))
      throw new Problem(403, 'The password is wrong.');
    await this.addressGuesses.giveBack(guesser);
    await this.linkGuesses.giveBack(token);
    return newUnlock(passwordHash, token);
  }

  private async find(token: string): Promise<PublicLink | undefined> {
    const [row] = await this.database.query<Omit<PublicLink, 'site'> & { publicId: string }>(
      `SELECT public_id AS "publicId", token, show_revenue AS "showsRevenue", password_hash AS "passwordHash"
       FROM public_dashboards JOIN projects ON id = project_id WHERE token = $1 AND enabled`,
      [storable(token)],
    );
    const site = row && (await this.sites.find(row.publicId));
    return site && { ...row, site };
  }
}
