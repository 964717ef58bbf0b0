/**
 * The Parquet tables that hold the facts of one month or day, a file each.
 *
 * | Table | A row for each |
 * |---|---|
 * | `events` | Event, sorted by name and page. `age` is the time since its visit began. `tie` orders a visitor's events of one instant |
 * | `stays` | Quarter of an hour in which a visit has events, with its page views summed. The first also `starts` the visit, and has its `length` |
 * | `money` | Sale or refund, with the visit that earned it |
 * | `touches` | Thing done in a visit that earned money, once for each day with such money |
 * | `overnight` | Visit that passes midnight UTC, and so may lie in two parts |
 *
 * `visit` numbers the visits within one part. It is NULL outside any visit.
 */
import type { VisitDimension } from '../../../shared/catalogue';

/** Raise it when the files' columns change: files of another layout are then deleted, and written anew. */
export const LAYOUT = 4;

export const TABLES = ['events', 'stays', 'money', 'touches', 'overnight'] as const;
export type TableName = (typeof TABLES)[number];

/** Stays and money have all of a visit's dimensions. Events have these, which dashboards use most. */
export const ON_EVENTS: VisitDimension[] = ['referrer', 'channel', 'country', 'browser', 'os', 'device'];

/** The sizes that sets of a part's visitors and visits need. */
export interface Extent {
  lastVisitor: number;
  visits: number;
}

export const fileOf = (part: string, table: TableName): string => `${part}.${table}.parquet`;

/** A part's name ends in its extent, so that no file has to be opened for it. */
export const partName = (label: string, { lastVisitor, visits }: Extent): string =>
  `${label}.${lastVisitor}.${visits}`;

export function extentOf(part: string): Extent {
  const [lastVisitor, visits] = part.split('.').slice(-2).map(Number);
  return { lastVisitor: lastVisitor!, visits: visits! };
}

/** The parts that have all their files among these. */
export const partsAmong = (files: string[]): string[] =>
  files
    .flatMap((file) => /^(.+)\.events\.parquet$/.exec(file)?.[1] ?? [])
    .filter((part) => TABLES.every((table) => files.includes(fileOf(part, table))));
