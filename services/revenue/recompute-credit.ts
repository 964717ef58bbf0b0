/** Decides again which visit earned the money of stale orders and visitors, and marks the quarters that change. */
import type { Transaction } from '../database/database';
import { Table } from '../database/table';
import type { Stale } from '../log/stale-marks';
import { MONEY_RECORDS } from '../log/tables';
import { byVisitor, ofVisitor } from '../visits/visit';
import { assignCredit, type CandidateVisit, type Credit } from './credit';
import type { MoneyRecord } from './records';

const CREDITS = new Table<Credit>('credits', [
  'order_key',
  'record_id',
  'kind',
  'at',
  'amount',
  'currency',
  'verified',
  'visitor',
  'visit_started_at',
]);

/** What ties one record's credit to another's. */
const LINKS = ['order_key', 'visitor', 'customer_id', 'email_hash'] as const;
type Links = Record<(typeof LINKS)[number], Set<string | number>>;

const noLinks = (): Links => ({
  order_key: new Set(),
  visitor: new Set(),
  customer_id: new Set(),
  email_hash: new Set(),
});

/** `visitors` are those whose visits have changed. */
export async function recomputeCredit(
  tx: Transaction,
  projectId: number,
  stale: Stale,
  visitors: Set<number>,
): Promise<void> {
  const records = await linkedRecords(tx, projectId, {
    ...noLinks(),
    order_key: stale.orders,
    visitor: visitors,
  });
  if (records.length === 0) return;

  const wanted = assignCredit(records, await candidateVisits(tx, projectId, records));
  const stored = await tx.query<Credit>(
    `SELECT ${CREDITS.select} FROM credits WHERE project_id = $1 AND order_key = ANY($2)`,
    [projectId, [...new Set(records.map(({ order_key }) => order_key))]],
  );
  const { removed, added } = CREDITS.difference(stored, wanted);
  if (removed.length > 0) {
    const ids = removed.map(({ record_id }) => record_id);
    await tx.query('DELETE FROM credits WHERE project_id = $1 AND record_id = ANY($2)', [projectId, ids]);
  }
  await CREDITS.insert(tx, projectId, added);

  // A credit may stay with its visit while that visit's pages or source change.
  const touched = wanted.filter(({ visitor }) => visitor !== null && visitors.has(visitor));
  for (const { at } of [...removed, ...added, ...touched]) stale.addInstant(at);
}

/** Follows links until none is new: a sale leads to its customer, to their renewals, and to those refunds. */
async function linkedRecords(tx: Transaction, projectId: number, seeds: Links): Promise<MoneyRecord[]> {
  const select = LINKS.map(
    (link, index) =>
      `SELECT ${MONEY_RECORDS.select} FROM money_records WHERE project_id = $1 AND ${link} = ANY($${index + 2})`,
  ).join(' UNION ALL ');
  const records = new Map<string, MoneyRecord>();
  const followed = noLinks();

  for (let next = seeds; LINKS.some((link) => next[link].size > 0);) {
    const found = await tx.query<MoneyRecord>(select, [projectId, ...LINKS.map((link) => [...next[link]])]);
    for (const link of LINKS) for (const value of next[link]) followed[link].add(value);
    next = noLinks();
    for (const record of found) {
      records.set(record.record_id, record);
      for (const link of LINKS) {
        const value = record[link];
        if (value !== null && !followed[link].has(value)) next[link].add(value);
      }
    }
  }
  return [...records.values()];
}

async function candidateVisits(
  tx: Transaction,
  projectId: number,
  records: MoneyRecord[],
): Promise<Map<number, CandidateVisit[]>> {
  const visits = await tx.query<CandidateVisit & { visitor: number }>(
    `SELECT found.* FROM unnest($2::int[]) asked (visitor), LATERAL (
       SELECT visitor, to_ms(started_at) AS started_at, channel IS NOT NULL AS has_channel
       FROM visits WHERE ${ofVisitor('visits', '$1', 'asked.visitor')} OFFSET 0
     ) found ORDER BY started_at`,
    [projectId, [...new Set(records.flatMap(({ visitor }) => visitor ?? []))]],
  );
  return byVisitor(visits);
}
