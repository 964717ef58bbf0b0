import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isSameToken } from '../access/tokens';
import { Secrets } from '../database/secrets';
import { Problem } from '../http/problem';
import { PublicAddress } from '../http/public-address';

type Purpose = 'confirm' | 'unsubscribe';

/** Signed links for one subscriber. They are not stored, so an export can hold them. */
@Injectable()
export class NewsletterLinks {
  private key: Buffer | undefined;

  constructor(
    private readonly secrets: Secrets,
    private readonly address: PublicAddress,
  ) {}

  /** Await it before a transaction: the first call takes a connection of its own. */
  async load(): Promise<Buffer> {
    return (this.key ??= await this.secrets.get('newsletter'));
  }

  async confirmUrl(id: string): Promise<string> {
    return this.pageOf('confirm', await this.tokenOf('confirm', id));
  }

  /** A browser is led on to the page, and a mail program can POST to it. */
  async unsubscribeUrl(id: string): Promise<string> {
    return `${this.address.url}/api/v1/newsletter/one-click?token=${await this.tokenOf('unsubscribe', id)}`;
  }

  pageOf(purpose: Purpose, token: string): string {
    return `${this.address.url}/newsletter/${purpose}#token=${encodeURIComponent(token)}`;
  }

  /** The subscriber's id. */
  async read(purpose: Purpose, token: string): Promise<string> {
    const [id = ''] = token.split('.');
    if (isSameToken(token, await this.tokenOf(purpose, id))) return id;
    throw new Problem(404, 'This link is not valid. Copy the whole link from the mail.');
  }

  private async tokenOf(purpose: Purpose, id: string): Promise<string> {
    const signature = createHmac('sha256', await this.load())
      .update(`${purpose}.${id}`)
      .digest('hex');
    return `${id}.${signature.slice(0, 32)}`;
  }
}
