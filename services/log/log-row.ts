import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ARRIVAL_DIMENSIONS } from '../../shared/catalogue';
import { LIMITS } from '../../shared/limits';
import { cutTo } from '../database/storable';
import type { Enrichment } from '../enrich/enriched';
import type { KeptEntry } from './log-entry';
import { EVENTS, type LogRow } from './tables';

const hashes = new LRUCache<string, string>({
  max: 5000,
  memoMethod: (agent) => createHash('sha256').update(agent).digest().readBigInt64BE().toString(),
});

/** User agents are long and repeat, so the log holds this key into `user_agents`. */
export const userAgentHash = (agent: string): string => hashes.memo(agent);

/** Rollups hold every distinct value, so none may be huge. The raw URL stays whole. */
export function bounded(enrichment: Enrichment): Enrichment {
  if (Object.values(enrichment).every((value) => (value?.length ?? 0) <= LIMITS.dimensionLength))
    return enrichment;
  const short = { ...enrichment };
  short.page = cutTo(LIMITS.pageLength, short.page);
  short.hostname = cutTo(LIMITS.dimensionLength, short.hostname);
  for (const name of ARRIVAL_DIMENSIONS) short[name] &&= cutTo(LIMITS.dimensionLength, short[name]);
  return short;
}

export function logRow({ event, enrichment, unmended }: KeptEntry, visitor: number): LogRow {
  const short = bounded(enrichment);
  const row = EVENTS.newRow();
  row.visitor = visitor;
  row.at = event.at;
  row.type = event.type;
  row.event_id = event.event_id;
  row.name = event.event_name;
  row.url = event.url;
  row.page = short.page;
  row.hostname = short.hostname;
  row.scroll_depth = event.scroll_depth;
  row.engagement_time_ms = event.engagement_time_ms;
  row.unmended = unmended;
  if (event.type === 'engagement') {
    // Its page view tells the rest.
    row.pageview_id = event.pageview_id;
    return row;
  }
  row.referrer_url = event.referrer;
  row.page_title = event.page_title;
  row.ip = event.ip;
  row.user_agent_hash = event.user_agent ? userAgentHash(event.user_agent) : undefined;
  row.touch_points = event.touch_points;
  row.properties = event.properties && JSON.stringify(event.properties);
  row.import_id = event.import_id;
  return Object.assign(row, short, event.known);
}
