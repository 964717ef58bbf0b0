/** Tells what kind of source a host or a tag names. */
import { parse } from 'tldts';
import { asciiHostOf, withoutWww } from '../../../shared/domain';
import { memoise } from '../../../shared/memoise';
import { BRANDS, HOSTS, NAMES, type SourceKind } from './source-lists';

const MAIL_SUBDOMAIN = /(?:^|\.)(?:web)?mail\d*(?:\.|$)/;
/** None, a country or language, or a search front. docs.google.com is no search engine. */
const FRONT_SUBDOMAIN = /^(?:[a-z]{0,2}|images|encrypted|(?:[a-z]+\.)*search)$/;
const LONGEST_NAME = 253;

function listedKind(host: string): SourceKind | undefined {
  for (let start = 0; ;) {
    const kind = HOSTS.get(host.slice(start));
    start = host.indexOf('.', start) + 1;
    if (kind || start === 0) return kind;
  }
}

/** `host` is lower case, in ASCII and without `www.`. */
export function kindOfHost(host: string): SourceKind {
  const listed = listedKind(host);
  if (listed) return listed;
  const { subdomain, domainWithoutSuffix } = parse(host);
  if (MAIL_SUBDOMAIN.test(subdomain ?? '')) return 'mail';
  const brand = BRANDS.get(domainWithoutSuffix ?? '');
  return brand && FRONT_SUBDOMAIN.test(subdomain ?? '') ? brand : 'other';
}

const kindOfName = memoise(5000, (name): SourceKind => {
  const named = NAMES.get(name.replace(/[\s_-]/g, ''));
  if (named) return named;
  const host = name.includes('.') ? asciiHostOf(name) : null;
  const kind = host ? kindOfHost(withoutWww(host)) : 'other';
  return kind === 'other' && /newsletter|(?:^|[\s_-])e-?mail(?:$|[\s_-])/.test(name) ? 'mail' : kind;
});

/** `tag` is a lower-case `utm_source` or `ref`: a name such as `hacker-news`, or a host. */
export const kindOfTag = (tag: string): SourceKind => kindOfName(tag.slice(0, LONGEST_NAME));
