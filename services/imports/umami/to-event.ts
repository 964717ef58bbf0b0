/** From a row of Umami's to the event that its tracker would have sent. */
import { LIMITS } from '../../../shared/limits';
import { cutTo } from '../../database/storable';
import { withoutFragmentData } from '../../ingest/anonymiser';
import { PAGEVIEW } from '../../log/tables';
import { isCurrency } from '../../money/money';
import type { QueuedEvent } from '../../queue/jobs';
import { browserNamed, countryNamed, deviceNamed, known, systemNamed } from '../names';
import { PREFIX, type StagedEvent } from './staged-events';
import type { Fields, Property } from './umami-file';

const TAGS = ['utm_source', 'utm_medium', 'utm_campaign', 'utm_term', 'utm_content'] as const;
const IDS = ['order_id', 'refund_id', 'customer_id'];

/** Umami keeps the path decoded, with any fragment at its end, and the query apart. */
function urlOf(fields: Fields, domain: string): string {
  const { hostname = '', path = '/', query = '' } = fields;
  const host = /^[^\s/?#@\\]+$/.test(hostname) && URL.canParse(`https://${hostname}`) ? hostname : domain;
  const [, page, fragment] = /^\/?([^#]*)(.*)$/s.exec(path)!;
  const tags = TAGS.flatMap((tag) =>
    fields[tag] && !query.includes(`${tag}=`)
      ? `${tag}=${encodeURIComponent(fields[tag].toWellFormed())}`
      : [],
  );
  const search = [query.replace(/^\?/, '').replaceAll('#', '%23'), ...tags].filter(Boolean).join('&');
  const url = `https://${host}/${page}${search && (page!.includes('?') ? '&' : '?')}${search}${fragment}`;
  return cutTo(LIMITS.urlLength, withoutFragmentData(url));
}

/** Within the limits of an event. Revenue that cannot be counted stays as text. */
function propertiesOf(given: Property[]): Record<string, unknown> {
  const kept = new Map<string, Property[1]>();
  let bytes = 2;
  const isMoney = ([name]: Property): number => Number(name === 'revenue' || name === 'currency');
  for (const [name, value] of given.toSorted((a, b) => isMoney(b) - isMoney(a))) {
    const size = Buffer.byteLength(JSON.stringify([name, value]));
    if (kept.has(name) || kept.size === LIMITS.propertiesPerEvent || bytes + size > LIMITS.propertiesBytes)
      continue;
    kept.set(name, IDS.includes(name) && typeof value === 'string' ? cutTo(LIMITS.idLength, value) : value);
    bytes += size;
  }
  const [revenue, currency] = [kept.get('revenue'), kept.get('currency')];
  if (revenue !== undefined) {
    const isCounted =
      (typeof revenue === 'number' || /^-?\d+(\.\d+)?$/.test(String(revenue))) &&
      Math.abs(Number(revenue)) <= LIMITS.amount &&
      (!currency || isCurrency(String(currency).toUpperCase()));
    kept.set('revenue', isCounted ? Number(revenue) : String(revenue));
  }
  return Object.fromEntries(kept);
}

export function toEvent(
  { at, id, session, fields, properties }: StagedEvent,
  domain: string,
  importId: string,
): QueuedEvent {
  const { browser = '', os = '', device = '', country = '', region = '', city = '', screen = '' } = fields;
  const [width, height] = /^(\d{1,5})x(\d{1,5})$/i.exec(screen)?.slice(1).map(Number) ?? [];
  return {
    type: 'event',
    event_id: PREFIX + id,
    visitor_id: PREFIX + session,
    event_name: fields.name ?? PAGEVIEW,
    at,
    url: urlOf(fields, domain),
    from_browser: false,
    referrer:
      fields.referrer && `https://${fields.referrer}${fields.referrerPath?.replace(/^\/?/, '/') ?? '/'}`,
    page_title: fields.title && cutTo(1000, fields.title),
    locale: fields.language,
    screen_width: width,
    screen_height: height,
    properties: properties.length > 0 ? propertiesOf(properties) : undefined,
    import_id: importId,
    known: {
      browser: browserNamed(browser),
      os: systemNamed(os),
      device: deviceNamed(device),
      country: countryNamed(country),
      region: known(region),
      city: known(city),
    },
  };
}
