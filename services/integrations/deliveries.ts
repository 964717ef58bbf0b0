import { createHash } from 'node:crypto';
import { domainToUnicode } from 'node:url';
import { Injectable } from '@nestjs/common';
import { INTEGRATION_LIMITS, type Topic } from '../../shared/integrations';
import type { Sql } from '../database/database';
import type { Site } from '../sites/site';
import { TOPIC_OF, type Envelope, type Message } from './message';

export type { Message };

export interface Receiver {
  id: string;
  topics: Topic[];
}

function rowOf(
  site: Site,
  { key, type, at, title, text, link, data, visitorId, orderKeys }: Message,
): object {
  const id = `msg_${createHash('sha256').update(`${site.publicId} ${key}`).digest('hex').slice(0, 32)}`;
  const website = { id: site.publicId, name: domainToUnicode(site.domain) };
  const message: Envelope = {
    id,
    type,
    timestamp: new Date(at).toISOString(),
    website,
    title,
    text,
    link,
    data,
  };
  return { message_id: id, type, message, visitor_id: visitorId, order_keys: orderKeys };
}

/** Writes messages to the delivery log, from which `DeliveryWorker` sends them. */
@Injectable()
export class Deliveries {
  /** The site's active Slack channels and webhooks. None of them can be deleted until the transaction ends. */
  receivers(sql: Sql, site: Site): Promise<Receiver[]> {
    return sql.query(
      'SELECT id, topics FROM integrations WHERE project_id = $1 AND is_active ORDER BY id FOR KEY SHARE',
      [site.id],
    );
  }

  async sitesWithReceivers(sql: Sql, projectIds: number[]): Promise<Set<number>> {
    if (projectIds.length === 0) return new Set();
    const rows = await sql.query<{ project_id: number }>(
      'SELECT project_id FROM integrations WHERE project_id = ANY($1) AND is_active',
      [projectIds],
    );
    return new Set(rows.map(({ project_id }) => project_id));
  }

  /**
   * Queues the messages, in the caller's transaction, for each receiver that takes their topic. `only` narrows the
   * receivers by id. Returns how many deliveries that made.
   */
  async announce(sql: Sql, site: Site, messages: Message[], only?: string[]): Promise<number> {
    if (messages.length === 0) return 0;
    let count = 0;
    for (const { id, topics } of await this.receivers(sql, site)) {
      if (only && !only.includes(id)) continue;
      const wanted = messages.filter(({ type }) => topics.some((topic) => topic === TOPIC_OF[type]));
      count += await this.queue(sql, site, id, await this.thatFit(sql, id, wanted));
    }
    return count;
  }

  async queue(sql: Sql, site: Site, receiverId: string, messages: Message[]): Promise<number> {
    if (messages.length === 0) return 0;
    const rows = await sql.query(
      `INSERT INTO deliveries (project_id, integration_id, message_id, type, message, visitor_id, order_keys)
       SELECT $1, $2, * FROM jsonb_to_recordset($3) AS (message_id text, type text, message jsonb, visitor_id text, order_keys text[])
       ON CONFLICT DO NOTHING RETURNING 1`,
      [site.id, receiverId, JSON.stringify(messages.map((message) => rowOf(site, message)))],
    );
    return rows.length;
  }

  /** Anyone can send events that meet a goal, so their number must have a bound. */
  private async thatFit(sql: Sql, receiverId: string, messages: Message[]): Promise<Message[]> {
    const isAlert = ({ type }: Message): boolean => TOPIC_OF[type] === 'alerts';
    if (messages.every(isAlert)) return messages;
    const [row] = await sql.query<{ waiting: number }>(
      'SELECT count(*) AS waiting FROM deliveries WHERE integration_id = $1 AND due_at IS NOT NULL',
      [receiverId],
    );
    const kept = messages.filter(
      (message, index) => isAlert(message) || row!.waiting + index < INTEGRATION_LIMITS.waiting,
    );
    if (kept.length < messages.length) {
      await sql.query('UPDATE integrations SET skipped = skipped + $2 WHERE id = $1', [
        receiverId,
        messages.length - kept.length,
      ]);
    }
    return kept;
  }
}
