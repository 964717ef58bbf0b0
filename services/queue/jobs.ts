/** The queues and their payloads. Jobs outlive a restart and an upgrade, so a field keeps its meaning. */
import type { DropReason, Enrichment } from '../enrich/enriched';
import type { QueuedPayment } from './queued-payment';

/** An event after ingest: validated, with an id, a truncated address and no email. */
export interface QueuedEvent {
  type: 'event' | 'engagement' | 'identify';
  event_id: string;
  event_name: string;
  visitor_id: string;
  at: number;
  url: string;
  /** It came through `collect`, where anyone can send anything. */
  from_browser: boolean;
  referrer?: string;
  page_title?: string;
  user_agent?: string;
  ip?: string;
  locale?: string;
  screen_width?: number;
  screen_height?: number;
  touch_points?: number;
  pageview_id?: string;
  scroll_depth?: number;
  engagement_time_ms?: number;
  properties?: Record<string, unknown>;
  /** Ingest has dropped it. It is queued only to be counted once, and holds nothing about its visitor or page. */
  dropped?: DropReason;
  /** The exclusion that dropped it. */
  exclusion_id?: string;
  /** The import that brought it. It is history: it is not metered, and announced to nobody. */
  import_id?: string;
  /** What another tool worked out from an address and a user agent that it did not keep. */
  known?: Partial<Enrichment>;
}

export type QueuedItem = QueuedEvent | QueuedPayment;

/** See `packed-items.ts`. */
export type Delivered = { items: QueuedItem[]; packed?: undefined } | { packed: string };

export type SiteBatch = { site: string; shares?: undefined } & Delivered;

/** The items of several sites, one site after the other: see `shared-jobs.ts`. */
export type SharedBatch = { site?: undefined; shares: { site: string; count: number }[] } & Delivered;

/** `site` is the public id. */
export interface Jobs {
  enrich: SiteBatch | SharedBatch;
  /** Like `enrich`, for imports and for what a site sends past its share of that queue. */
  bulk: Jobs['enrich'];
  rollup: { site: string };
  mail: { id: string };
  sync: { site: string; provider: string };
  alerts: { site: string };
  deliver: { id: string };
  import: { site: string; id: string };
  archive: { site: string; id: string };
}

export type QueueName = keyof Jobs;
