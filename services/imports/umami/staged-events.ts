/** Holds an export's events in Postgres until they are imported. There they can be counted, joined and sorted. */
import type { ImportPreview } from '../../../shared/api/imports';
import { counted } from '../../../shared/format';
import { timestamp, type CopyValue } from '../../database/copy-format';
import type { Sql, Transaction } from '../../database/database';
import { RETENTION_DAYS } from '../../log/fence';
import { cutoffOf } from '../../removal/cutoff';
import type { Site } from '../../sites/site';
import { Calendar } from '../../time/calendar';
import { DAY } from '../../time/span';
import type { Lease } from '../lease';
import { Notes } from '../notes';
import type { Fields, Property, UmamiSink } from './umami-file';

/** Of every imported event id and visitor id, so that none can meet one of the site's own. */
export const PREFIX = 'umami:';

const CHARACTERS_A_WRITE = 2_000_000;
const ROW_OVERHEAD = 200;
const OWN = 'project_id = $1 AND import_id = $2';

export interface StagedEvent {
  at: number;
  id: string;
  session: string;
  fields: Fields;
  properties: Property[];
}

export class StagedEvents implements UmamiSink {
  private events: CopyValue[][] = [];
  private details: CopyValue[][] = [];
  private size = 0;

  constructor(private readonly lease: Lease) {}

  get isFull(): boolean {
    return this.size >= CHARACTERS_A_WRITE;
  }

  addEvent(at: number, id: string, session: string, fields: Fields): void {
    this.events.push([...this.lease.key, timestamp(at), !fields.name, id, session, this.json(fields)]);
  }

  addProperty(eventId: string, property: Property): void {
    this.details.push([...this.lease.key, `event ${eventId}`, this.json(property)]);
  }

  addSession(id: string, fields: Fields): void {
    this.details.push([...this.lease.key, `session ${id}`, this.json(fields)]);
  }

  async flush(progress: number): Promise<void> {
    const { events, details } = this;
    [this.events, this.details, this.size] = [[], [], 0];
    await this.lease.write(async (tx) => {
      const key = ['project_id', 'import_id'];
      await tx.copyIn(
        'staged_events',
        [...key, 'at', 'is_pageview', 'event_key', 'session_key', 'fields'],
        events,
      );
      await tx.copyIn('staged_details', [...key, 'key', 'fields'], details);
      return { progress };
    });
  }

  /** It takes long for millions of rows, so it runs outside a write, whose locks would hold up an undo. */
  async preview(sql: Sql, site: Site, said: string[]): Promise<ImportPreview> {
    // Until it has statistics, the planner takes millions of new rows for a few.
    await sql.query('ANALYZE (SKIP_LOCKED) staged_events, staged_details');
    const [own] = await sql.query<{ since: number | null; retention: number | null }>(
      `SELECT ${RETENTION_DAYS} AS retention, (
         SELECT to_ms(min(at)) FROM events WHERE project_id = $1 AND type = 'event' AND import_id IS NULL
       ) AS since FROM projects WHERE id = $1`,
      [site.id],
    );
    const { since, retention } = own!;
    type Counts = Record<
      'rows' | 'events' | 'pageviews' | 'visitors' | 'first' | 'last' | 'later' | 'expired' | 'known',
      number
    >;
    const [counts] = await sql.query<Counts>(
      `SELECT sum(copies) AS rows, count(*) AS events, count(*) FILTER (WHERE is_pageview) AS pageviews,
         count(DISTINCT session_key) FILTER (WHERE is_pageview) AS visitors,
         to_ms(min(at)) AS first, to_ms(max(at)) AS last,
         count(*) FILTER (WHERE at >= from_ms($3)) AS later, count(*) FILTER (WHERE at < from_ms($4)) AS expired,
         count(seen.event_id) AS known
       FROM (
         SELECT event_key, count(*) AS copies, min(at) AS at, bool_or(is_pageview) AS is_pageview, min(session_key) AS session_key
         FROM staged_events WHERE ${OWN} GROUP BY event_key
       ) staged LEFT JOIN LATERAL (
         SELECT event_id FROM seen_events WHERE project_id = $1 AND event_id = '${PREFIX}' || event_key OFFSET 0
       ) seen ON true`,
      [...this.lease.key, since, retention && cutoffOf(site.timezone, retention)],
    );
    const { rows, events, pageviews, visitors, first, last, later, expired, known } = counts!;
    const notes = new Notes(said);
    if (rows > events)
      notes.add(`Rows that repeat an event_id count once: ${counted(rows - events, 'row')}.`);
    if (known > 0)
      notes.add(`An earlier import has brought ${counted(known, 'event')} of these. None is added twice.`);
    if (expired > 0)
      notes.add(`Older than the site’s retention period, and so left out: ${counted(expired, 'event')}.`);
    const calendar = new Calendar(site.timezone);
    const [first_day, last_day] = [first, last].map((at) => calendar.dateOf(at)) as [string, string];
    return {
      first_day,
      last_day,
      days: (Date.parse(last_day) - Date.parse(first_day)) / DAY + 1,
      figures: { visitors, pageviews, events_count: events },
      dimensions: [],
      overlap: later > 0 ? { events: later, since: timestamp(since!) } : null,
      notes: notes.list(),
    };
  }

  /** Removes and gives the oldest events. `from` spares the index a walk over those that are gone. */
  async take(tx: Transaction, from: number, count: number): Promise<StagedEvent[]> {
    const rows = await tx.query<{ at: number; id: string; session: string; fields: string }>(
      `DELETE FROM staged_events WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM staged_events WHERE ${OWN} AND at >= from_ms($3) ORDER BY at LIMIT $4
       )) RETURNING to_ms(at) AS at, event_key AS id, session_key AS session, fields`,
      [...this.lease.key, from, count],
    );
    const found = await tx.query<{ key: string; all: string[] }>(
      `SELECT key, array_agg(fields) AS all FROM staged_details WHERE ${OWN} AND key = ANY($3) GROUP BY key`,
      [
        ...this.lease.key,
        [...new Set(rows.flatMap(({ id, session }) => [`event ${id}`, `session ${session}`]))],
      ],
    );
    const details = new Map(
      found.map(({ key, all }) => [key, all.map((text) => JSON.parse(text) as unknown)]),
    );
    return rows
      .map(({ at, id, session, fields }) => ({
        at,
        id,
        session,
        fields: { ...(details.get(`session ${session}`)?.[0] as Fields), ...(JSON.parse(fields) as Fields) },
        properties: (details.get(`event ${id}`) ?? []) as Property[],
      }))
      .sort((a, b) => a.at - b.at);
  }

  private json(value: object): string {
    const text = JSON.stringify(value);
    this.size += text.length + ROW_OVERHEAD;
    return text;
  }
}
