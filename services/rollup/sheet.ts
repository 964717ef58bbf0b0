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

export interface Line<Member> {
  members: Member[];
  pageviews: number;
  events: number;
  revenue: number;
  worth: number;
}

/** A sheet in the making. Its members are visitor numbers, or whole sets when sheets are merged. */
export class SheetDraft<Member> {
  private readonly lines = new Map<string | null, Line<Member>>();

  constructor(private readonly toSet: (members: Member[]) => VisitorSet) {}

  line(value: string | null): Line<Member> {
    let line = this.lines.get(value);
    if (!line) this.lines.set(value, (line = { members: [], pageviews: 0, events: 0, revenue: 0, worth: 0 }));
    return line;
  }

  finish(): Sheet {
    const rows = Array.from(this.lines, ([value, line]) => ({ value, line, set: this.toSet(line.members) }));
    // The sets that a top list needs then lie together, at the start.
    rows.sort((a, b) => b.set.size - a.set.size);
    return {
      figures: {
        values: rows.map(({ value }) => value),
        visitors: rows.map(({ set }) => set.size),
        pageviews: rows.map(({ line }) => line.pageviews),
        events: rows.map(({ line }) => line.events),
        revenue: rows.map(({ line }) => line.revenue),
        worth: rows.some(({ line }) => line.worth) ? rows.map(({ line }) => line.worth) : undefined,
        bytes: rows.map(({ set }) => set.bytes.length),
      },
      sets: Buffer.concat(rows.map(({ set }) => set.bytes)),
    };
  }
}

export function mergeSheets(sheets: Sheet[]): Sheet {
  if (sheets.length === 1) return sheets[0]!;
  const draft = new SheetDraft(union);
  for (const { figures, sets } of sheets) {
    let offset = 0;
    figures.values.forEach((value, index) => {
      const line = draft.line(value);
      line.members.push(sets.subarray(offset, (offset += figures.bytes[index]!)));
      line.pageviews += figures.pageviews[index]!;
      line.events += figures.events[index]!;
      line.revenue += figures.revenue[index]!;
      line.worth += figures.worth?.[index] ?? 0;
    });
  }
  return draft.finish();
}
