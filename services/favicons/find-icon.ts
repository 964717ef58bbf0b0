/** Looks for a site's icon on the site itself. */
import { parse } from 'tldts';
import { withoutWww } from '../../shared/domain';
import type { Caps, Fetched, OutboundClient } from '../outbound/outbound-client';
import { OutboundError } from '../outbound/outbound-error';
import { SECOND } from '../time/span';
import { iconLinks } from './icon-links';
import { imageTypeOf } from './image-type';

const SITE_MS = 15 * SECOND;
const REQUEST_MS = 4 * SECOND;
const PAGE = { maxBytes: 256 * 1024, truncate: true };
const ICON = { maxBytes: 200 * 1024 };
const LINKS_TRIED = 3;

export interface Icon {
  type: string;
  bytes: Buffer;
}

/** False for IP addresses, for endings such as `.test` and `.internal`, and for the names kept for examples. */
export function isPublicName(domain: string): boolean {
  const { isIcann, domain: registered } = parse(domain);
  return Boolean(isIcann && registered) && !/(^|\.)(example\.(com|net|org|edu)|arpa|onion)$/.test(domain);
}

export async function findIcon(client: OutboundClient, domain: string): Promise<Icon | null> {
  const deadline = Date.now() + SITE_MS;
  const tried = new Set<string>();

  async function get(address: string, caps: Omit<Caps, 'timeoutMs'>): Promise<Fetched | null> {
    const timeoutMs = Math.min(REQUEST_MS, deadline - Date.now());
    if (timeoutMs <= 0 || tried.has(address)) return null;
    tried.add(address);
    try {
      const answer = await client.get(address, { ...caps, timeoutMs });
      return answer.status === 200 ? answer : null;
    } catch (error) {
      if (error instanceof OutboundError) return null;
      throw error;
    }
  }

  const hosts = [domain, withoutWww(domain) === domain ? `www.${domain}` : withoutWww(domain)];
  for (const origin of ['https', 'http'].flatMap((scheme) => hosts.map((host) => `${scheme}://${host}`))) {
    const page = await get(`${origin}/`, PAGE);
    const declared = page ? iconLinks(page.body.toString(), page.url).slice(0, LINKS_TRIED) : [];
    for (const address of [...declared, `${origin}/favicon.ico`]) {
      const bytes = (await get(address, ICON))?.body;
      const type = bytes && imageTypeOf(bytes);
      if (type) return { type, bytes };
    }
  }
  return null;
}
