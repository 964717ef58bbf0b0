/** The `referrer` dimension. */
import { parse } from 'tldts';
import { asciiHostOf, isWithinDomain, withoutWww } from '../../../shared/domain';
import { memoise } from '../../../shared/memoise';
import { kindOfHost } from './source-kind';
import { ANDROID_APPS, type SourceKind } from './source-lists';
import { hostOf, unicodeHost } from './text';

export interface Referrer {
  /** In ASCII, without `www.`. */
  host: string;
  /** The host as people read it. */
  name: string;
  kind: SourceKind;
}

const LONGEST_ORIGIN = 400;
/** Scheme and authority. Caching by these alone keeps paths from crowding the cache. */
const ORIGIN = /^(?:(?:[a-z][a-z\d+.-]*:)?\/\/)?[^/?#\\]*/i;

function hostOfOrigin(origin: string): string | null {
  const [, scheme, authority = ''] = /^([a-z][a-z\d+.-]*):\/\/(.*)/.exec(origin.toLowerCase()) ?? [];
  if (scheme === 'http' || scheme === 'https') return asciiHostOf(origin);
  if (scheme === 'android-app') return ANDROID_APPS.get(authority) ?? asciiHostOf(authority);
  if (scheme || origin.includes('@')) return null;
  // With no scheme, only a real ending tells a host from "undefined" or "index.html".
  const host = asciiHostOf(origin);
  return host?.includes('.') && parse(host).isIcann ? host : null;
}

const readOrigin = memoise(20_000, (origin): Referrer | null => {
  const full = hostOfOrigin(origin);
  if (!full) return null;
  const host = withoutWww(full);
  return { host, name: unicodeHost(host), kind: kindOfHost(host) };
});

/** The site that sent the visitor, or `null` for none, junk, a payment page or the site itself. */
export function readReferrer(sent: string | null, page: URL, domains: readonly string[]): Referrer | null {
  const origin = sent && ORIGIN.exec(sent.trim().slice(0, LONGEST_ORIGIN))?.[0];
  const referrer = origin ? readOrigin(origin) : null;
  if (!referrer || referrer.kind === 'payment') return null;
  const { host } = referrer;
  const isOwn = domains.some((domain) => isWithinDomain(host, domain)) || host === withoutWww(hostOf(page));
  return isOwn ? null : referrer;
}
