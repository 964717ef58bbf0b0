/** The shapes of the browser API and of what is sent. */

export type Properties = Record<string, unknown>;

/** The arguments of one `footfall(...)` call. */
export type Call =
  | [command: 'event', name: string, properties?: Properties]
  | [command: 'pageview', path?: string | Properties | null, properties?: Properties]
  | [command: 'identify', properties: Properties];

export interface Footfall {
  (...call: Call): void;
  /** Where calls go: an array until the tracker starts, then an object that runs each at once. */
  q: { push(call: Call): unknown };
  /** Marks the real function, as against the snippet's stub. */
  loaded?: boolean;
}

/** The fields that differ between beacons. `send` adds the rest. */
export interface Beacon {
  event_name: string;
  type?: 'engagement' | 'identify';
  event_id?: string;
  url?: string;
  page_title?: string;
  referrer?: string;
  properties?: Properties;
  pageview_id?: string;
  scroll_depth?: number;
  engagement_time_ms?: number;
}

export type Link = HTMLAnchorElement | HTMLAreaElement | SVGAElement;

/** What the answer to a page view asks the tracker to record as well. */
export interface Extras {
  click_selectors: string[];
  track_downloads: boolean;
  track_not_found: boolean;
}

/** Whether a click on the link is recorded as a download, and so not as an outbound link. */
export type DownloadTest = (link: Link) => boolean;

/** Browsers cache the two files apart, so a script may meet the module of another release. Keep this shape. */
export interface ExtrasModule {
  default: (extras: Extras) => DownloadTest;
}

declare global {
  interface Window {
    footfall?: Footfall;
  }
  interface Document {
    prerendering?: boolean;
  }
}
