import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isSameToken } from '../access/tokens';
import { Secrets } from '../database/secrets';
import { PublicAddress } from '../http/public-address';
import type { Link } from '../mail/letter';

/** One member's mail of one sort. `topic` is a report's period, or the id of a rule. */
export interface Mailing {
  site: string;
  user: string;
  topic: string;
}

/** Signed links that end a mailing without signing in. They can do nothing else, and never expire. */
@Injectable()
export class UnsubscribeLinks {
  private key: Buffer | undefined;

  constructor(
    private readonly secrets: Secrets,
    private readonly address: PublicAddress,
  ) {}

  /** The link for people, and the address for mail programs. */
  async of(mailing: Mailing): Promise<{ footerLink: Link; unsubscribeUrl: string }> {
    const token = await this.tokenOf(mailing);
    return {
      footerLink: { label: 'Unsubscribe', url: this.pageOf(token) },
      unsubscribeUrl: `${this.address.url}/api/v1/unsubscribe/one-click?token=${token}`,
    };
  }

  /** A fragment is not sent to servers, so it stays out of their logs. */
  pageOf(token: string): string {
    return `${this.address.url}/unsubscribe#token=${encodeURIComponent(token)}`;
  }

  async read(token: string): Promise<Mailing | undefined> {
    const [site = '', user = '', topic = ''] = token.split('.');
    const mailing = { site, user, topic };
    return isSameToken(token, await this.tokenOf(mailing)) ? mailing : undefined;
  }

  private async tokenOf({ site, user, topic }: Mailing): Promise<string> {
    this.key ??= await this.secrets.get('unsubscribe');
    const claim = [site, user, topic].join('.');
    return `${claim}.${createHmac('sha256', this.key).update(claim).digest('hex').slice(0, 32)}`;
  }
}
