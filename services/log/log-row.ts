import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { LIMITS } from '../../shared/limits';
import { cutTo } from '../database/storable';
import type { Enrichment } from '../enrich/enriched';
import type { KeptEntry } from './log-entry';
import type { LogRow } from './tables';

const hashes = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (agent) => createHash('sha256').update(agent).digest().readBigInt64BE().toString(),
});

/** User agents are long and repeat, so the log holds this key into `user_agents`. */
export const userAgentHash = (agent: string): string => hashes.memo(agent);

/** Rollups hold every distinct value, so none may be huge. The raw URL stays whole. */
export function bounded(enrichment: Enrichment): Enrichment {
  const short = { ...enrichment };
  short.page = cutTo(LIMITS.pageLength, short.page);
  short.hostname = cutTo(LIMITS.dimensionLength, short.hostname);
  for (const name of ARRIVAL_DIMENSIONS) short[name] &&= cutTo(LIMITS.dimensionLength, short[name]);
  return short;
}

export function logRow({ event, enrichment: whole, unmended }: KeptEntry, visitor: number): LogRow {
  const enrichment = bounded(whole);
  const { at, type, event_id, event_name: name, url } = event;
  const { page, hostname } = enrichment;
  if (type === 'engagement') {
    // Its page view tells the rest.
    const { pageview_id, scroll_depth, engagement_time_ms } = event;
    return {
      visitor,
      at,
      type,
      event_id,
      name,
      url,
      page,
      hostname,
      pageview_id,
      scroll_depth,
      engagement_time_ms,
      unmended,
    };
  }
  const sent = {
    visitor,
    at,
    type,
    event_id,
    name,
    url,
    referrer_url: event.referrer,
    page_title: event.page_title,
    ip: event.ip,
    user_agent_hash: event.user_agent ? userAgentHash(event.user_agent) : undefined,
    touch_points: event.touch_points,
    scroll_depth: event.scroll_depth,
    engagement_time_ms: event.engagement_time_ms,
    properties: event.properties && JSON.stringify(event.properties),
    import_id: event.import_id,
    unmended,
  };
  return Object.assign(sent, enrichment, event.known);
}
