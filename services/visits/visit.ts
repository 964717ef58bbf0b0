import { VISIT_DIMENSIONS, type VisitDimension } from '../../shared/catalogue';
import { groupBy } from '../../shared/group-by';
import { Table } from '../database/table';
import { DAY, MINUTE } from '../time/span';

export const VISIT_GAP = 30 * MINUTE;
export const LONGEST_VISIT = DAY;

/** A visitor's visits never overlap, so `visitor` and `started_at` name one. */
export type Visit = Record<VisitDimension, string | null> & {
  visitor: number;
  started_at: number;
  /** The last activity, which is part of the visit. */
  ended_at: number;
  events: number;
};

export const VISITS = new Table<Visit>('visits', [
  'visitor',
  'started_at',
  'ended_at',
  'events',
  ...VISIT_DIMENSIONS,
]);

/** The indexed way to find a visitor's rows in `events` or `visits`. Both arguments are SQL. */
export const ofVisitor = (table: string, projectId: string, visitor: string): string =>
  `visitor_key(${table}.project_id, ${table}.visitor) = visitor_key(${projectId}, ${visitor})`;

export const byVisitor = <Row extends { visitor: number }>(rows: Row[]): Map<number, Row[]> =>
  groupBy(rows, ({ visitor }) => visitor);
