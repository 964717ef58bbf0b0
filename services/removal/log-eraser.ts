/** Takes rows out of a site's log, with all that hangs on them, and has the figures follow. */
import type { Transaction } from '../database/database';
import { lock } from '../database/locks';
import { lockLog, type Fence } from '../log/fence';
import { Stale } from '../log/stale-marks';
import { findLinked } from '../revenue/linked';
import { derive, deriveFacts } from '../rollup/derive';
import { END_OF_TIME, QUARTER } from '../time/span';
import { ofVisitor } from '../visits/visit';
import { ALL_VISITORS, ofVisitors } from './site-tables';

/** In every condition here `$1` is the site, and `values` follow. */
export class LogEraser {
  private readonly stale = new Stale();

  private constructor(
    private readonly tx: Transaction,
    private readonly projectId: number,
    readonly fence: Fence,
  ) {}

  /** Holds off the site's rollup job and log writer until the transaction ends. Nothing, if the site is gone. */
  static async open(tx: Transaction, projectId: number): Promise<LogEraser | undefined> {
    await lock(tx, 'rollup', projectId);
    const fence = await lockLog(tx, projectId);
    return fence && new LogEraser(tx, projectId, fence);
  }

  /** Deletes these visitors' events, or only those before an instant, or of one import. */
  async events(visitors: number[], before = END_OF_TIME, importId?: string): Promise<void> {
    const quarters = await this.query<{ at: number }>(
      `WITH gone AS (
         DELETE FROM events WHERE ${ofVisitors('$2')} AND at < from_ms($3) AND ($4::uuid IS NULL OR import_id = $4)
         RETURNING event_id, at
       ), seen AS (
         DELETE FROM seen_events WHERE project_id = $1 AND event_id = ANY (ARRAY(SELECT event_id FROM gone))
       ), engagement AS (
         DELETE FROM page_engagement WHERE project_id = $1 AND pageview_id = ANY (ARRAY(SELECT event_id FROM gone))
       )
       SELECT DISTINCT to_ms(at) / ${QUARTER} * ${QUARTER} AS at FROM gone`,
      visitors,
      before,
      importId,
    );
    for (const { at } of quarters) this.stale.addInstant(at);
    for (const visitor of visitors) this.stale.addVisitor(visitor, 0, 0);
    // While their identities still lead to the sales of their other devices.
    const { orders } = await findLinked(this.tx, this.projectId, { orders: [], visitors });
    for (const order of orders) this.stale.orders.add(order);
    await this.query(
      `DELETE FROM identities WHERE ${ofVisitors('$2')} AND NOT EXISTS (
         SELECT FROM events WHERE ${ofVisitor('events', '$1', 'identities.visitor')} AND type = 'identify'
           AND btrim(properties ->> split_part(key, ':', 1), E' \\t\\r\\n') = substring(key FROM ':(.*)')
       )`,
      visitors,
    );
  }

  /** Deletes single events, with their pings and their money. Their ids stay seen, so a repeat does not bring them back. */
  async chosenEvents(events: { visitor: number; event_id: string }[]): Promise<void> {
    const ids = events.map(({ event_id }) => event_id);
    const gone = await this.query<{ visitor: number; at: number }>(
      `WITH gone AS (
         DELETE FROM events WHERE ${ofVisitors('$2')}
           AND (event_id = ANY($3) OR (type = 'engagement' AND pageview_id = ANY($3)))
         RETURNING visitor, at, name
       ), engagement AS (
         DELETE FROM page_engagement WHERE project_id = $1 AND pageview_id = ANY($3)
       ), subscriptions AS (
         DELETE FROM subscription_changes told USING gone WHERE project_id = $1 AND source <> 'provider'
           AND (told.visitor, told.at, 'subscription_' || change) = (gone.visitor, gone.at, gone.name)
       )
       SELECT visitor, to_ms(at) AS at FROM gone`,
      [...new Set(events.map(({ visitor }) => visitor))],
      ids,
    );
    for (const { visitor, at } of gone) {
      this.stale.addVisitor(visitor, 0, 0);
      this.stale.addInstant(at);
    }
    await this.money(
      'record_id = ANY($2)',
      ids.map((id) => `event:${id}`),
    );
  }

  /** Deletes money records, and returns how many there were. */
  async money(condition: string, ...values: unknown[]): Promise<number> {
    const gone = await this.query<{ order_key: string; aliases: string[] | null }>(
      `DELETE FROM money_records WHERE project_id = $1 AND ${condition} RETURNING order_key, aliases`,
      ...values,
    );
    for (const key of gone.flatMap(({ order_key, aliases }) => [order_key, ...(aliases ?? [])]))
      this.stale.orders.add(key);
    return gone.length;
  }

  /** Deletes those of the visitors who have nothing left, and gives them. The others are first seen at their oldest row. */
  async emptyVisitors(visitors: number[]): Promise<number[]> {
    const theVisitor = 'visitor_key(visitors.project_id, number) = visitor_key($1, oldest.visitor)';
    const gone = await this.query<{ number: number }>(
      `WITH oldest AS MATERIALIZED (
         SELECT visitor, min(at) AS at FROM (
           SELECT visitor, at FROM events WHERE ${ofVisitors('$2')}
           UNION ALL SELECT visitor, at FROM money_records WHERE project_id = $1 AND visitor = ANY($2)
           UNION ALL SELECT unnest($2::int[]), NULL
         ) remaining GROUP BY visitor
       ), kept AS (UPDATE visitors SET first_at = at FROM oldest WHERE ${theVisitor} AND at IS NOT NULL)
       DELETE FROM visitors USING oldest WHERE ${theVisitor} AND at IS NULL RETURNING number`,
      visitors,
    );
    return gone.map(({ number }) => number);
  }

  /** Reads the site's whole log. */
  async unusedAgents(): Promise<void> {
    await this.query(
      `DELETE FROM user_agents WHERE project_id = $1 AND hash = ANY (ARRAY(
         SELECT hash FROM user_agents WHERE project_id = $1
         EXCEPT SELECT user_agent_hash FROM events WHERE ${ALL_VISITORS}
       ))`,
    );
  }

  /** Derives visits and credit from what is left, and outdates the rollups. */
  finish(): Promise<void> {
    return derive(this.tx, this.projectId, this.stale);
  }

  /** As `finish`, but returns the quarters, which the caller has to outdate. */
  async finishWithoutRollups(): Promise<Set<number>> {
    await deriveFacts(this.tx, this.projectId, this.stale);
    return this.stale.quarters;
  }

  query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.tx.query<Row>(text, [this.projectId, ...values]);
  }
}
