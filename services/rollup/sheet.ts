/**
 * A sheet holds every value of one dimension in one bucket, and is stored as one row. Rows for each value would
 * outnumber the events.
 */
import { union, type VisitorSet } from './visitor-set';

/** Parallel lists, the value with the most visitors first. Stored as JSON. */
export interface Figures {
  values: (string | null)[];
  visitors: number[];
  pageviews: number[];
  /** Counted only for dimensions of events. */
  events: number[];
  revenue: number[];
  /** The value of goals. Left out where it is all zeros. */
  worth?: number[];
  /** The length of each value's visitor set. The sets lie end to end. */
  bytes: number[];
}

export interface Sheet {
  figures: Figures;
  sets: Buffer;
}

export const SUMS = ['pageviews', 'events', 'revenue', 'worth'] as const;
export type Sums = Record<(typeof SUMS)[number], number>;

/** One value of a sheet. */
export interface Line extends Sums {
  value: string | null;
  set: VisitorSet;
}

export function linesOf(sheet: Sheet | undefined): Line[] {
  if (!sheet) return [];
  const { values, visitors, pageviews, events, revenue, worth, bytes } = sheet.figures;
  let offset = 0;
  return values.map((value, index) => ({
    value,
    set: { size: visitors[index]!, bytes: sheet.sets.subarray(offset, (offset += bytes[index]!)) },
    pageviews: pageviews[index]!,
    events: events[index]!,
    revenue: revenue[index]!,
    worth: worth?.[index] ?? 0,
  }));
}

export function sheetOf(unsorted: Line[]): Sheet {
  // The sets that a top list needs then lie together, at the start.
  const lines = unsorted.toSorted((a, b) => b.set.size - a.set.size);
  return {
    figures: {
      values: lines.map(({ value }) => value),
      visitors: lines.map(({ set }) => set.size),
      pageviews: lines.map(({ pageviews }) => pageviews),
      events: lines.map(({ events }) => events),
      revenue: lines.map(({ revenue }) => revenue),
      worth: lines.some(({ worth }) => worth) ? lines.map(({ worth }) => worth) : undefined,
      bytes: lines.map(({ set }) => set.bytes.length),
    },
    sets: Buffer.concat(lines.map(({ set }) => set.bytes)),
  };
}

/** A sheet in the making. Its members are visitor numbers, or whole sets when sheets are merged. */
export class SheetDraft<Member> {
  private readonly lines = new Map<string | null, Sums & { members: Member[] }>();

  constructor(private readonly toSet: (members: Member[]) => VisitorSet) {}

  line(value: string | null): Sums & { members: Member[] } {
    let line = this.lines.get(value);
    if (!line) this.lines.set(value, (line = { members: [], pageviews: 0, events: 0, revenue: 0, worth: 0 }));
    return line;
  }

  finish(): Sheet {
    return sheetOf(
      Array.from(this.lines, ([value, { members, pageviews, events, revenue, worth }]) => ({
        value,
        set: this.toSet(members),
        pageviews,
        events,
        revenue,
        worth,
      })),
    );
  }
}

export function mergeSheets(sheets: Sheet[]): Sheet {
  if (sheets.length === 1) return sheets[0]!;
  const draft = new SheetDraft(union);
  for (const sheet of sheets) {
    for (const { value, set, pageviews, events, revenue, worth } of linesOf(sheet)) {
      const line = draft.line(value);
      line.members.push(set.bytes);
      line.pageviews += pageviews;
      line.events += events;
      line.revenue += revenue;
      line.worth += worth;
    }
  }
  return draft.finish();
}
