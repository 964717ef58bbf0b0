/** How the log tells the rollup job what to recompute. */
import type { Transaction } from '../database/database';
import { QUARTER, quarterOf } from '../time/span';

export class Stale {
  /** For each visitor, the time of their earliest new event, and a time before which they have none at all. */
  readonly visitors = new Map<number, { since: number; first: number }>();
  readonly orders = new Set<string>();
  readonly quarters = new Set<number>();

  addVisitor(visitor: number, since: number, first: number): void {
    const known = this.visitors.get(visitor);
    if (!known) return void this.visitors.set(visitor, { since, first });
    known.since = Math.min(since, known.since);
    known.first = Math.min(first, known.first);
  }

  addInstant(at: number): void {
    this.quarters.add(quarterOf(at));
  }

  /** Both ends included. */
  addInstants(first: number, last: number): void {
    for (let quarter = quarterOf(first); quarter <= last; quarter += QUARTER) this.quarters.add(quarter);
  }

  get isEmpty(): boolean {
    return this.visitors.size + this.orders.size + this.quarters.size === 0;
  }
}

interface Mark {
  visitors: number[];
  since: number[];
  first: number[];
  orders: string[];
  quarters: number[];
}

/** What an event keeps of its mark's id. Only recent events' tags are read, and those cannot have come round again. */
const TAG = `(id & ${2 ** 31 - 1})::int`;

/**
 * SQL for an event whose mark has been taken. Recent quarters count only those, so it is always known which
 * events a quarter holds, and it can be patched.
 */
export const isSettled = (projectId: number): string =>
  `(mark IS NULL OR mark NOT IN (SELECT ${TAG} FROM stale_marks WHERE project_id = ${projectId}))`;

async function writeMarks(
  tx: Transaction,
  bySite: Map<number, Stale>,
  isTagged: boolean,
): Promise<Map<number, number>> {
  const marks = [...bySite]
    .filter(([, stale]) => !stale.isEmpty)
    .map(([site, { visitors, orders, quarters }]): Mark & { site: number } => ({
      site,
      visitors: [...visitors.keys()],
      since: Array.from(visitors.values(), ({ since }) => since),
      first: Array.from(visitors.values(), ({ first }) => first),
      orders: [...orders],
      quarters: [...quarters],
    }));
  if (marks.length === 0) return new Map();
  const written = await tx.query<{ site: number; tag: number }>(
    `INSERT INTO stale_marks (project_id, visitors, since, first, orders, quarters, is_tagged)
     SELECT *, $2::boolean FROM json_to_recordset($1)
       AS (site int, visitors int[], since bigint[], first bigint[], orders text[], quarters bigint[])
     RETURNING project_id AS site, ${TAG} AS tag`,
    [JSON.stringify(marks), isTagged],
  );
  return new Map(written.map(({ site, tag }) => [site, tag]));
}

/** Belongs in the transaction that makes the change. */
export async function writeMark(tx: Transaction, projectId: number, stale: Stale): Promise<void> {
  await writeMarks(tx, new Map([[projectId, stale]]), false);
}

/** For new events. Returns the tag that each site's events must carry. */
export const writeEventMarks = (tx: Transaction, bySite: Map<number, Stale>): Promise<Map<number, number>> =>
  writeMarks(tx, bySite, true);

export interface Taken {
  stale: Stale;
  /** Quarters that have changed in some other way than by tagged events. */
  untagged: Set<number>;
  /** The size was reached, so more may wait. */
  isFull: boolean;
}

/** Takes the oldest marks, up to about `size` visitors and orders. They return if the transaction fails. */
export async function takeMarks(tx: Transaction, projectId: number, size: number): Promise<Taken> {
  const marks = await tx.query<Mark & { is_tagged: boolean }>(
    `DELETE FROM stale_marks WHERE project_id = $1 AND id = ANY (ARRAY(
       SELECT id FROM (
         SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM (
           SELECT id, cardinality(visitors) + cardinality(orders) AS size
           FROM stale_marks WHERE project_id = $1 ORDER BY id LIMIT $2
         ) oldest
       ) counted WHERE before < $2
     ))
     RETURNING is_tagged, to_json(visitors) AS visitors, to_json(since) AS since, to_json(first) AS first, orders, to_json(quarters) AS quarters`,
    [projectId, size],
  );
  const stale = new Stale();
  for (const { visitors, since, first, orders, quarters } of marks) {
    visitors.forEach((visitor, index) => stale.addVisitor(visitor, since[index]!, first[index]!));
    for (const order of orders) stale.orders.add(order);
    for (const quarter of quarters) stale.quarters.add(quarter);
  }
  const taken = marks.reduce((sum, { visitors, orders }) => sum + visitors.length + orders.length, 0);
  const untagged = new Set(marks.flatMap(({ is_tagged, quarters }) => (is_tagged ? [] : quarters)));
  return { stale, untagged, isFull: taken >= size };
}
