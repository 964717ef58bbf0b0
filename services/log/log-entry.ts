import type { DropReason, Enrichment } from '../enrich/enriched';
import type { QueuedEvent } from '../queue/jobs';
import type { NewMoneyRecord } from '../revenue/records';
import type { Site } from '../sites/site';

/** An event to keep, perhaps with money; an event to drop; or a payment. */
export interface LogEntry {
  event?: QueuedEvent;
  enrichment?: Enrichment;
  /** See `LogRow`. */
  unmended?: string;
  dropped?: DropReason | 'retention' | 'spam';
  money?: NewMoneyRecord;
}

export type KeptEntry = LogEntry & Required<Pick<LogEntry, 'event' | 'enrichment'>>;

export const isKept = (entry: LogEntry): entry is KeptEntry => Boolean(entry.event && entry.enrichment);

export interface SiteEntries {
  site: Site;
  entries: LogEntry[];
}
