/**
 * Many items as one text, in which each distinct value stands once. Postgres would otherwise build and print a tree
 * of every field, and BullMQ parses a job twice. The values stay readable, for the console and for a search.
 */
import type { Delivered, QueuedEvent, QueuedItem } from './jobs';

/** Fewer items than this gain little, and stay as they are. */
const PACK_FROM = 20;

const BLANK: Record<keyof QueuedEvent, undefined> = {
  type: undefined,
  event_id: undefined,
  event_name: undefined,
  visitor_id: undefined,
  at: undefined,
  url: undefined,
  from_browser: undefined,
  referrer: undefined,
  page_title: undefined,
  user_agent: undefined,
  ip: undefined,
  locale: undefined,
  screen_width: undefined,
  screen_height: undefined,
  touch_points: undefined,
  pageview_id: undefined,
  scroll_depth: undefined,
  engagement_time_ms: undefined,
  properties: undefined,
  dropped: undefined,
  exclusion_id: undefined,
  import_id: undefined,
  known: undefined,
};
const FIELDS = Object.keys(BLANK) as (keyof QueuedEvent)[];

/** An item is a number whose bits tell which `fields` it has, then their places in `values`. 0 is an item kept whole. */
interface Table {
  fields: (keyof QueuedEvent)[];
  values: unknown[];
  cells: number[];
}

// An item that was set aside and is tried again may be anything.
const isEvent = (item: QueuedItem | null): item is QueuedEvent =>
  item?.type === 'event' || item?.type === 'engagement' || item?.type === 'identify';

export function packItems(items: QueuedItem[], packFrom = PACK_FROM): Delivered {
  if (items.length < packFrom) return { items };
  const { values, cells }: Omit<Table, 'fields'> = { values: [], cells: [] };
  const places = new Map<unknown, number>();
  const placeOf = (value: unknown): number => {
    let place = places.get(value);
    if (place === undefined) places.set(value, (place = values.push(value) - 1));
    return place;
  };
  for (const item of items) {
    const start = cells.push(0) - 1;
    if (!isEvent(item)) {
      cells.push(placeOf(item));
      continue;
    }
    let present = 0;
    for (let bit = 0; bit < FIELDS.length; bit++) {
      const field = FIELDS[bit]!;
      const value = item[field];
      if (value === undefined) continue;
      present |= 1 << bit;
      cells.push(field === 'event_id' || field === 'at' ? values.push(value) - 1 : placeOf(value));
    }
    cells[start] = present;
  }
  return { packed: JSON.stringify({ fields: FIELDS, values, cells } satisfies Table) };
}

export function unpackItems(delivered: Delivered): QueuedItem[] {
  if (delivered.packed === undefined) return delivered.items;
  const { fields, values, cells } = JSON.parse(delivered.packed) as Table;
  const items: unknown[] = [];
  for (let next = 0; next < cells.length;) {
    let present = cells[next++]!;
    if (present === 0) {
      items.push(values[cells[next++]!]);
      continue;
    }
    const event: Record<string, unknown> = { ...BLANK };
    for (let bit = 0; present !== 0; bit++, present >>= 1) {
      if (present & 1) event[fields[bit]!] = values[cells[next++]!];
    }
    items.push(event);
  }
  return items as QueuedItem[];
}
