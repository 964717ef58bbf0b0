/** One visitor's visits, events and payments, in one list. */
import { Injectable } from '@nestjs/common';
import type { Timeline, TimelineEntry } from '../../shared/api/events';
import { toMajor } from '../money/money';
import { ReportLimits } from '../reports/report-limits';
import { Problem } from '../http/problem';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { ofVisitor } from '../visits/visit';
import { identifiedAs, VISIT_OF_EVENT } from './expressions';
import type { TimelineParams } from './params';
import { sessionId } from './session-id';

// $1 is the site, and $2 the visitor's number.
const VISITS = `visits WHERE ${ofVisitor('visits', '$1', '$2')}`;
const EVENTS = `events WHERE ${ofVisitor('events', '$1', '$2')} AND type = 'event'`;
/** Each sale and refund once: those that the visitor earned, such as renewals, and those of orders that name them. */
const PAYMENTS = `(
  SELECT * FROM credits WHERE ${ofVisitor('credits', '$1', '$2')}
  UNION SELECT found.* FROM (SELECT order_key FROM money_records WHERE project_id = $1 AND visitor = $2) own,
    LATERAL (SELECT * FROM credits WHERE project_id = $1 AND order_key = own.order_key OFFSET 0) found
) payments`;

const TOTALS = `SELECT ${identifiedAs('$2', 'true', 'DESC')} AS user_id,
  (SELECT count(*) FROM ${VISITS}) AS visits, (SELECT count(*) FROM ${EVENTS}) AS events_count,
  count(*) AS payments, coalesce(sum(amount) FILTER (WHERE currency = $3), 0) AS revenue FROM ${PAYMENTS}`;

const ENTRIES = `
  SELECT ended_at AS listed_at, 0 AS rank, '' AS id, to_ms(started_at) AS at, to_ms(started_at) AS started_at,
    json_build_object('type', 'visit', 'duration', (to_ms(ended_at) - to_ms(started_at)) / 1000.0,
      'events_count', events, 'entry_page', entry_page, 'channel', channel, 'country', country, 'city', city,
      'device_type', device, 'os_name', os, 'browser_name', browser) AS fields
  FROM ${VISITS}
  UNION ALL
  SELECT at, 1, record_id, to_ms(at), NULL,
    json_build_object('type', 'payment', 'kind', kind, 'amount', amount, 'currency', currency,
      'transaction_id', substring(order_key FROM '^order:(.*)'))
  FROM ${PAYMENTS}
  UNION ALL
  SELECT at, 2, event_id, to_ms(at), (SELECT to_ms(started_at) FROM (${VISIT_OF_EVENT}) visit),
    json_build_object('type', 'event', 'id', event_id, 'event_name', name, 'page', page,
      'properties', coalesce(properties, '{}'))
  FROM (SELECT * FROM ${EVENTS} ORDER BY at DESC, event_id DESC LIMIT $3::bigint + $4::bigint) e
  ORDER BY listed_at DESC, rank, id DESC LIMIT $3 OFFSET $4`;

type Totals = Pick<Timeline, 'user_id' | 'visits' | 'events_count' | 'revenue'> & { payments: number };

interface EntryRow {
  at: number;
  started_at: number | null;
  /** Without `timestamp` and `session_id`, and with money in minor units. */
  fields: TimelineEntry;
}

function entryOf({ at, started_at, fields }: EntryRow, visitor: number, calendar: Calendar): TimelineEntry {
  const timestamp = calendar.format(at);
  switch (fields.type) {
    case 'payment':
      return { ...fields, timestamp, amount: toMajor(fields.amount, fields.currency) };
    case 'visit':
      return { ...fields, timestamp, session_id: sessionId(visitor, at) };
    case 'event':
      return {
        ...fields,
        timestamp,
        session_id: started_at === null ? null : sessionId(visitor, started_at),
      };
  }
}

@Injectable()
export class Timelines {
  constructor(private readonly limits: ReportLimits) {}

  of(site: Site, { visitor_id, limit, offset }: TimelineParams): Promise<Timeline> {
    return this.limits.read(async (tx) => {
      const [visitor] = await tx.query<{ number: number; first_at: number }>(
        'SELECT number, to_ms(first_at) AS first_at FROM visitors WHERE project_id = $1 AND visitor_id = $2',
        [site.id, visitor_id],
      );
      if (!visitor) throw new Problem(404, 'Visitor not found');

      const [totals] = await tx.query<Totals>(TOTALS, [site.id, visitor.number, site.currency]);
      const rows = await tx.query<EntryRow>(ENTRIES, [site.id, visitor.number, limit, offset]);
      const { payments, revenue, ...counts } = totals!;
      const calendar = new Calendar(site.timezone);
      return {
        visitor_id,
        first_seen_at: calendar.format(visitor.first_at),
        ...counts,
        revenue: toMajor(revenue, site.currency),
        currency: site.currency,
        entries: rows.map((row) => entryOf(row, visitor.number, calendar)),
        total: counts.visits + counts.events_count + payments,
      };
    });
  }
}
