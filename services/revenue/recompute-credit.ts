/** Decides again which visits earned the money of stale orders and visitors, and marks the quarters that change. */
import type { Transaction } from '../database/database';
import { Table } from '../database/table';
import type { Stale } from '../log/stale-marks';
import type { ChangedVisits } from '../visits/recompute-visits';
import { byVisitor, ofVisitor } from '../visits/visit';
import { arrayText, assignCredit, type Credit } from './credit';
import { splitMarked } from './credit-marks';
import { Exchange } from './exchange';
import type { CandidateVisit } from './journey';
import { findLinked } from './linked';
import { ordersOf } from './orders';

const CREDITS = new Table<Credit>('credits', [
  'order_key',
  'record_id',
  'kind',
  'at',
  'amount',
  'currency',
  'original_amount',
  'original_currency',
  'is_foreign',
  'rated_on',
  'verified',
  'source',
  'visitor',
  'visit_started_at',
  'journey_visitors',
  'journey_times',
  'matched_by',
  'inherited_from',
  'customer',
  'customer_id',
  'email_hash',
  'first_visit_at',
  'aliases',
  'items',
]);

type JourneyColumn = 'journey_visitors' | 'journey_times';

type Changes = Record<'wanted' | 'removed' | 'added', Credit[]>;

const NO_CHANGES: Changes = { wanted: [], removed: [], added: [] };

/** Returns the visitors whose share of any revenue may have changed. */
export async function recomputeCredit(
  tx: Transaction,
  projectId: number,
  stale: Stale,
  changed: ChangedVisits,
): Promise<number[]> {
  const { wanted, removed, added } = await creditChanges(
    tx,
    projectId,
    stale.orders,
    new Set(changed.keys()),
  );
  if (removed.length + added.length > 0) {
    // An added record may be stored under an order that it is no longer linked to, once an alias has been erased.
    const ids = new Set([...removed, ...added].map(({ record_id }) => record_id));
    await tx.query('DELETE FROM credits WHERE project_id = $1 AND record_id = ANY($2)', [
      projectId,
      [...ids],
    ]);
  }
  await CREDITS.insert(tx, projectId, added);

  // A credit may stay with its visit while that visit's pages or source change.
  const touched = wanted.filter(
    ({ visitor, visit_started_at }) =>
      visitor !== null && visit_started_at! >= (changed.get(visitor) ?? Infinity),
  );
  const all = [...removed, ...added, ...touched];
  for (const { at } of all) stale.addInstant(at);
  return all.flatMap(({ visitor }) => visitor ?? []);
}

/** How the stored credit of all that is linked to these differs from what the log gives. It writes nothing. */
export async function creditChanges(
  tx: Transaction,
  projectId: number,
  orders: Set<string>,
  visitors: Set<number>,
): Promise<Changes> {
  if (orders.size + visitors.size === 0) return NO_CHANGES;
  // Read here, since the job's copy of the site may be older than the marks that a change of these left.
  const [site] = await tx.query<{ currency: string; ignore_browser_revenue: boolean }>(
    `SELECT currency, ignore_browser_revenue FROM projects WHERE id = $1 AND (
       (SELECT min(record_id) FROM money_records WHERE project_id = $1) IS NOT NULL
       OR (SELECT min(record_id) FROM credits WHERE project_id = $1) IS NOT NULL)`,
    [projectId],
  );
  if (!site) return NO_CHANGES;

  const marked = splitMarked(orders);
  const linked = await findLinked(tx, projectId, {
    orders: marked.orders,
    visitors: [...visitors, ...marked.buyers],
  });
  if (linked.orders.length === 0) return NO_CHANGES;

  const wanted = assignCredit(ordersOf(linked.records, site.ignore_browser_revenue), {
    people: linked.people,
    visits: await candidateVisits(tx, projectId, linked.buyers),
    exchange: await Exchange.load(tx, site.currency, linked.records),
  });
  return {
    wanted,
    ...CREDITS.difference(
      await storedCredits(tx, projectId, linked.orders),
      wanted,
      ({ record_id }) => record_id,
    ),
  };
}

async function storedCredits(tx: Transaction, projectId: number, orders: string[]): Promise<Credit[]> {
  const rows = await tx.query<Omit<Credit, JourneyColumn> & Record<JourneyColumn, (number | string)[]>>(
    `SELECT ${CREDITS.select} FROM credits WHERE project_id = $1 AND order_key = ANY($2)`,
    [projectId, orders],
  );
  return rows.map((row) => ({
    ...row,
    journey_visitors: arrayText(row.journey_visitors),
    journey_times: arrayText(row.journey_times),
  }));
}

async function candidateVisits(
  tx: Transaction,
  projectId: number,
  visitors: number[],
): Promise<Map<number, CandidateVisit[]>> {
  if (visitors.length === 0) return new Map();
  const visits = await tx.query<CandidateVisit>(
    `SELECT found.*, named.visitor_id FROM unnest($2::int[]) asked (visitor)
     LEFT JOIN LATERAL (
       SELECT visitor_id FROM visitors WHERE visitor_key(project_id, number) = visitor_key($1, asked.visitor) LIMIT 1
     ) named ON true, LATERAL (
       SELECT visitor, to_ms(started_at) AS started_at, channel IS NOT NULL AS has_channel
       FROM visits WHERE ${ofVisitor('visits', '$1', 'asked.visitor')} OFFSET 0
     ) found`,
    [projectId, visitors],
  );
  return byVisitor(visits);
}
