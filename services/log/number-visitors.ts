/** Finds the number of each visitor that entries name, and gives new visitors the next ones. */
import { columnsOf } from '../database/columns-of';
import type { Transaction } from '../database/database';
import { Table } from '../database/table';
import { isKept, type SiteEntries } from './log-entry';
import type { LogHead } from './log-heads';

export interface Visitor {
  visitor_id: string;
  /** Dense within the site, from 1. Bitmaps of these make visitor counts exact. */
  number: number;
  /** When they were first seen. Reading their history can skip every partition before it. */
  first_at: number;
}

const VISITORS = new Table<Visitor>('visitors', ['visitor_id', 'number', 'first_at']);

type Named = Visitor & { site: number };

/** With their earliest time in the batch, and no number yet. */
function namedIn({ site, entries }: SiteEntries): Map<string, Named> {
  const named = new Map<string, Named>();
  const note = ({ visitor_id, at }: { visitor_id?: string; at: number }): void => {
    if (visitor_id === undefined) return;
    const known = named.get(visitor_id);
    if (known) known.first_at = Math.min(known.first_at, at);
    else named.set(visitor_id, { site: site.id, visitor_id, number: 0, first_at: at });
  };
  for (const entry of entries) {
    if (isKept(entry)) note(entry.event);
    if (entry.money) note(entry.money);
  }
  return named;
}

/** Fills in those that the log knows. */
async function lookUp(tx: Transaction, named: Named[]): Promise<void> {
  if (named.length === 0) return;
  const known = await tx.query<{ place: number; number: number; first_at: number }>(
    `SELECT place, known.* FROM unnest($1::int[], $2::text[]) WITH ORDINALITY asked (site, id, place), LATERAL (
       SELECT number, to_ms(first_at) AS first_at FROM visitors WHERE project_id = site AND visitor_id = id OFFSET 0
     ) known`,
    columnsOf(named, 'site', 'visitor_id'),
  );
  const earlier: Named[] = [];
  for (const { place, number, first_at } of known) {
    const visitor = named[place - 1]!;
    visitor.number = number;
    if (visitor.first_at < first_at) earlier.push(visitor);
    else visitor.first_at = first_at;
  }
  if (earlier.length === 0) return;
  // An upsert, since that always finds its row by the key.
  await tx.query(
    `INSERT INTO visitors (project_id, visitor_id, number, first_at)
     SELECT unnest($1::int[]), unnest($2::text[]), unnest($3::int[]), from_ms(unnest($4::bigint[]))
     ON CONFLICT (project_id, visitor_id) DO UPDATE SET first_at = excluded.first_at`,
    columnsOf(earlier, 'site', 'visitor_id', 'number', 'first_at'),
  );
}

/** By site and visitor id. */
export async function numberVisitors(
  tx: Transaction,
  batches: SiteEntries[],
  heads: Map<number, LogHead>,
): Promise<Map<number, Map<string, Visitor>>> {
  const bySite = new Map(batches.map((batch) => [batch.site.id, namedIn(batch)]));
  await lookUp(
    tx,
    [...bySite.values()].flatMap((named) => [...named.values()]),
  );
  const newcomers = new Map<number, Visitor[]>();
  for (const [site, named] of bySite) {
    const unknown = [...named.values()].filter(({ number }) => number === 0);
    unknown.forEach((visitor, index) => (visitor.number = heads.get(site)!.visitors + index + 1));
    newcomers.set(site, unknown);
  }
  await VISITORS.insertOfSites(tx, newcomers);
  return bySite;
}
