/** Stores new entries in the log's tables, with a mark of what they outdate. One statement serves all sites. */
import { columnsOf } from '../database/columns-of';
import type { Transaction } from '../database/database';
import type { MoneyRecord } from '../revenue/records';
import { isKept, type LogEntry, type SiteEntries } from './log-entry';
import { raiseHeads, type LogHead } from './log-heads';
import { logRow, userAgentHash } from './log-row';
import { numberVisitors, type Visitor } from './number-visitors';
import { Stale, writeEventMarks } from './stale-marks';
import { EVENTS, MONEY_RECORDS, type LogRow } from './tables';

interface Rows {
  id: number;
  events: LogRow[];
  money: MoneyRecord[];
  stale: Stale;
  /** The highest visitor number, and the latest event's time. */
  visitors: number;
  latest: number | null;
}

function rowsOf(id: number, entries: LogEntry[], visitors: Map<string, Visitor>): Rows {
  const rows: Rows = { id, events: [], money: [], stale: new Stale(), visitors: 0, latest: null };
  for (const entry of entries) {
    if (isKept(entry)) {
      const { type, at, visitor_id } = entry.event;
      const { number, first_at } = visitors.get(visitor_id)!;
      rows.events.push(logRow(entry, number));
      rows.latest = Math.max(rows.latest ?? at, at);
      if (type !== 'identify') rows.stale.addVisitor(number, at, first_at);
      if (type === 'event') rows.stale.addInstant(at);
    }
    if (entry.money) {
      const { visitor_id, ...record } = entry.money;
      rows.money.push({
        ...record,
        visitor: visitor_id === undefined ? null : visitors.get(visitor_id)!.number,
      });
      rows.stale.orders.add(record.order_key);
    }
  }
  for (const { number } of visitors.values()) rows.visitors = Math.max(rows.visitors, number);
  return rows;
}

export async function storeEntries(
  tx: Transaction,
  batches: SiteEntries[],
  heads: Map<number, LogHead>,
): Promise<void> {
  const visitors = await numberVisitors(tx, batches, heads);
  const sites = batches.map(({ site: { id }, entries }) => rowsOf(id, entries, visitors.get(id)!));
  const bySite = <Part extends keyof Rows>(part: Part): Map<number, Rows[Part]> =>
    new Map(sites.map((rows) => [rows.id, rows[part]]));

  const tags = await writeEventMarks(tx, bySite('stale'));
  for (const { id, events } of sites) for (const row of events) row.mark = tags.get(id);
  await EVENTS.insertOfSites(tx, bySite('events'));
  await MONEY_RECORDS.insertOfSites(tx, bySite('money'));
  await saveUserAgents(tx, batches);
  await countDrops(tx, batches);
  await raiseHeads(tx, sites);
}

async function saveUserAgents(tx: Transaction, batches: SiteEntries[]): Promise<void> {
  const agents = batches.flatMap(({ site, entries }) =>
    [...new Set(entries.filter(isKept).map(({ event }) => event.user_agent))].flatMap((agent) =>
      agent ? { site: site.id, hash: userAgentHash(agent), agent } : [],
    ),
  );
  if (agents.length === 0) return;
  await tx.query(
    'INSERT INTO user_agents SELECT * FROM unnest($1::int[], $2::bigint[], $3::text[]) ON CONFLICT DO NOTHING',
    columnsOf(agents, 'site', 'hash', 'agent'),
  );
}

async function countDrops(tx: Transaction, batches: SiteEntries[]): Promise<void> {
  const drops = batches.flatMap(({ site, entries }) =>
    entries.filter(({ dropped }) => dropped).map(({ dropped }) => ({ site: site.id, dropped })),
  );
  if (drops.length === 0) return;
  await tx.query(
    `INSERT INTO dropped_events SELECT site, (now() AT TIME ZONE 'UTC')::date, reason, count(*)
     FROM unnest($1::int[], $2::text[]) dropped (site, reason) GROUP BY site, reason
     ON CONFLICT (project_id, day, reason) DO UPDATE SET count = dropped_events.count + excluded.count`,
    columnsOf(drops, 'site', 'dropped'),
  );
}
