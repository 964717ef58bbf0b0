/** Leaves out the events and payments that the log has seen, and notes the other events as seen. */
import { columnsOf } from '../database/columns-of';
import type { Transaction } from '../database/database';
import type { LogEntry, SiteEntries } from './log-entry';

/** Each selects those of `sent` that are new. */
const NEW_EVENTS = `INSERT INTO seen_events (project_id, event_id) TABLE sent
  ON CONFLICT DO NOTHING RETURNING project_id AS site, event_id AS id`;
const NEW_PAYMENTS = `SELECT DISTINCT * FROM sent
  WHERE NOT EXISTS (SELECT FROM money_records WHERE project_id = site AND record_id = id OFFSET 0)`;

type IdOf = (entry: LogEntry) => string | undefined;

const eventId: IdOf = ({ event }) => event?.event_id;
const paymentId: IdOf = ({ event, money }) => (event ? undefined : money?.record_id);

export async function withoutRepeats(tx: Transaction, sent: SiteEntries[]): Promise<SiteEntries[]> {
  return keepNew(tx, await keepNew(tx, sent, eventId, NEW_EVENTS), paymentId, NEW_PAYMENTS);
}

async function keepNew(
  tx: Transaction,
  sent: SiteEntries[],
  idOf: IdOf,
  select: string,
): Promise<SiteEntries[]> {
  const ids = sent.flatMap(({ site, entries }) =>
    entries.map((entry) => ({ site: site.id, id: idOf(entry) })).filter(({ id }) => id !== undefined),
  );
  if (ids.length === 0) return sent;
  // As a rule all are new, and then none has to be listed.
  const [row] = await tx.query<{ fresh: string[] | null }>(
    `WITH sent (site, id) AS (SELECT unnest($1::int[]), unnest($2::text[])), fresh AS (${select})
     SELECT CASE WHEN count(*) < cardinality($1) THEN to_json(ARRAY(SELECT site || ' ' || id FROM fresh)) END AS fresh
     FROM fresh`,
    columnsOf(ids, 'site', 'id'),
  );
  if (!row!.fresh) return sent;
  const fresh = new Set(row!.fresh);
  return sent.map(({ site, entries }) => ({
    site,
    // Deleting lets only the first copy within the batch through.
    entries: entries.filter(
      (entry) => idOf(entry) === undefined || fresh.delete(`${site.id} ${idOf(entry)}`),
    ),
  }));
}
