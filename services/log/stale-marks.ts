/** How the log tells the rollup job what to recompute. */
import type { Transaction } from '../database/database';
import { QUARTER, quarterOf } from '../time/span';

export class Stale {
  /** For each visitor, the time of their earliest new event, and a time before which they have none at all. */
  readonly visitors = new Map<number, { since: number; first: number }>();
  readonly orders = new Set<string>();
  readonly quarters = new Set<number>();

  addVisitor(visitor: number, since: number, first: number): void {
    const known = this.visitors.get(visitor) ?? { since, first };
    this.visitors.set(visitor, { since: Math.min(since, known.since), first: Math.min(first, known.first) });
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

/** Belongs in the transaction that writes the events. */
export async function writeMark(tx: Transaction, projectId: number, stale: Stale): Promise<void> {
  if (stale.isEmpty) return;
  await tx.query(
    'INSERT INTO stale_marks (project_id, visitors, since, first, orders, quarters) VALUES ($1, $2, $3, $4, $5, $6)',
    [
      projectId,
      [...stale.visitors.keys()],
      Array.from(stale.visitors.values(), ({ since }) => since),
      Array.from(stale.visitors.values(), ({ first }) => first),
      [...stale.orders],
      [...stale.quarters],
    ],
  );
}

interface Mark {
  visitors: number[];
  since: number[];
  first: number[];
  orders: string[];
  quarters: number[];
}

/**
 * Takes the oldest marks, up to about `size` visitors and orders. They return if the transaction fails.
 * `isFull` says that the size was reached, so more may wait.
 */
export async function takeMarks(
  tx: Transaction,
  projectId: number,
  size: number,
): Promise<{ stale: Stale; isFull: boolean }> {
  const marks = await tx.query<Mark>(
    `DELETE FROM stale_marks WHERE project_id = $1 AND id = ANY (ARRAY(
       SELECT id FROM (
         SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM (
           SELECT id, cardinality(visitors) + cardinality(orders) AS size
           FROM stale_marks WHERE project_id = $1 ORDER BY id LIMIT $2
         ) oldest
       ) counted WHERE before < $2
     ))
     RETURNING visitors, to_json(since) AS since, to_json(first) AS first, orders, to_json(quarters) AS quarters`,
    [projectId, size],
  );
  const stale = new Stale();
  for (const { visitors, since, first, orders, quarters } of marks) {
    visitors.forEach((visitor, index) => stale.addVisitor(visitor, since[index]!, first[index]!));
    for (const order of orders) stale.orders.add(order);
    for (const quarter of quarters) stale.quarters.add(quarter);
  }
  const taken = marks.reduce((sum, { visitors, orders }) => sum + visitors.length + orders.length, 0);
  return { stale, isFull: taken >= size };
}
