/** Removes personal data before anything reaches the queue. */
import { createHmac } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { Secrets } from '../database/secrets';
import { Chores } from '../processes/chores';
import type { Site } from '../sites/site';
import { DAY, MINUTE } from '../time/span';

/** The /24 of an IPv4 address, or the /48 of an IPv6 one. */
export function truncateAddress(address: string): string | undefined {
  const dotted = /^(\d{1,3}\.\d{1,3}\.\d{1,3})\.\d{1,3}(?::\d+)?$/.exec(address);
  if (dotted) return `${dotted[1]}.0`;
  if (!ipaddr.IPv6.isValid(address)) return undefined;
  const bytes = ipaddr.process(address).toByteArray();
  return ipaddr.fromByteArray(bytes.fill(0, bytes.length === 4 ? 3 : 6)).toString();
}

/** Sign-in flows put tokens in the fragment, as `#name=value`. Anchors and routes such as `#/cart` stay. */
export function withoutFragmentData(url: string): string {
  const start = url.indexOf('#');
  return start >= 0 && /^#[^/!][^=]*=/.test(url.slice(start)) ? url.slice(0, start) : url;
}

/** The tracker carries a visitor from host to host as `_ff.HOST=ID`. */
export function withoutCarriedId(url: string): string {
  if (!url.includes('_ff.')) return url;
  return url.replace(/^([^?#]*)\?([^#]*)/, (_, page: string, query: string) => {
    const kept = query
      .split('&')
      .filter((pair) => !pair.startsWith('_ff.'))
      .join('&');
    return kept ? `${page}?${kept}` : page;
  });
}

const keyedHash = (key: Buffer, ...parts: (string | undefined)[]): string =>
  createHmac('sha256', key).update(JSON.stringify(parts)).digest().toString('base64url', 0, 16);

@Injectable()
export class Anonymiser implements OnModuleInit {
  private emailKey!: Buffer;
  private salt: { day: number; value: Buffer } | undefined;

  constructor(
    private readonly secrets: Secrets,
    private readonly chores: Chores,
  ) {}

  async onModuleInit(): Promise<void> {
    this.emailKey = await this.secrets.get('email-hash');
    this.chores.repeat('salts', MINUTE, () => this.forgetOldSalts());
  }

  hashEmail(site: Site, email: string): string {
    return keyedHash(this.emailKey, site.publicId, email.trim().toLowerCase());
  }

  /** A visitor id for someone whom a server names by its own id, which may be an address. */
  hashPerson(site: Site, id: string): string {
    return keyedHash(this.emailKey, site.publicId, 'person', id);
  }

  /** An id that holds until midnight UTC. Once the day's salt is deleted, nobody can make it again. */
  async visitorId(site: Site, address: string | undefined, userAgent: string | undefined): Promise<string> {
    const day = Math.floor(Date.now() / DAY);
    if (this.salt?.day !== day) {
      this.salt = { day, value: await this.secrets.get(`visitor-salt-${day}`, new Date((day + 1) * DAY)) };
    }
    return keyedHash(this.salt.value, site.publicId, address, userAgent);
  }

  /** Swaps `email` for its hash, and takes the person's name out of an `identify` call. */
  properties(site: Site, given: Record<string, unknown>, isIdentify: boolean): Record<string, unknown> {
    if (!isIdentify && !('email' in given) && !('email_hash' in given)) return given;
    const kept = { ...given };
    delete kept.email_hash;
    if (typeof kept.email === 'string') {
      if (kept.email.trim()) kept.email_hash = this.hashEmail(site, kept.email);
      delete kept.email;
    }
    if (isIdentify) delete kept.name;
    return kept;
  }

  private async forgetOldSalts(): Promise<void> {
    if (this.salt?.day !== Math.floor(Date.now() / DAY)) this.salt = undefined;
    await this.secrets.deleteExpired();
  }
}
