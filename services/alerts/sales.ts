/** "A payment arrives": notes sales as they enter the log, and tells of them from the worker. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { PaymentArrival } from '../../shared/alerts';
import { Database, type Transaction } from '../database/database';
import { LogFeed } from '../log/log-feed';
import type { LogEntry } from '../log/log-entry';
import { Exchange } from '../revenue/exchange';
import type { NewMoneyRecord } from '../revenue/records';
import type { Site } from '../sites/site';
import { HOUR } from '../time/span';
import { Clock } from './clock';
import { isWorthTelling } from './judge/payment';
import { newsOfSales } from './news';
import { Notifier } from './notifier';
import { lockRules } from './stored-rules';

/** A payment dated further back is a backfill, and no news. */
const FRESH = 6 * HOUR;
/** Of the column `key`, so that the table names no order. */
const HASH = `encode(substr(sha256(convert_to(key, 'UTF8')), 1, 16), 'hex')::uuid`;

const keysOf = ({ order_key, aliases }: NewMoneyRecord): string[] => [
  order_key,
  ...(JSON.parse(aliases ?? '[]') as string[]),
];

@Injectable()
export class Sales implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly feed: LogFeed,
    private readonly notifier: Notifier,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.feed.listen((tx, site, entries) => this.note(tx, site, entries));
  }

  async tell(site: Site): Promise<void> {
    const waiting = 'alert_sales WHERE project_id = $1 AND amount IS NOT NULL';
    if ((await this.database.query(`SELECT FROM ${waiting} LIMIT 1`, [site.id])).length === 0) return;
    await this.database.transaction(async (tx) => {
      const rules = await lockRules(tx, site);
      const sales = await tx.query<{ rule_id: string; amount: number; currency: string }>(
        `UPDATE alert_sales told SET amount = NULL, currency = NULL FROM (SELECT * FROM ${waiting}) taken
         WHERE (told.project_id, told.rule_id, told.sale) = ($1, taken.rule_id, taken.sale)
         RETURNING taken.rule_id, taken.amount, taken.currency`,
        [site.id],
      );
      for (const rule of rules) {
        const own = sales.filter(({ rule_id }) => rule_id === rule.id);
        if (own.length > 0) await this.notifier.tell(tx, site, rule, newsOfSales(own, this.clock.now()));
      }
    });
  }

  /** A site's log has one writer at a time, so two reports of a sale cannot both find it untold. */
  private async note(tx: Transaction, site: Site, entries: LogEntry[]): Promise<void> {
    // A payment's time is the real one, so it is held against the real clock.
    const oldest = Date.now() - FRESH;
    const sales = entries.flatMap(({ event, money }) =>
      money && !event?.import_id && money.kind !== 'refund' && money.amount! > 0 && money.at >= oldest
        ? money
        : [],
    );
    if (sales.length === 0) return;
    const rules = await tx.query<{ id: string; condition: PaymentArrival; ignoresBrowser: boolean }>(
      `SELECT alert_rules.id, condition, ignore_browser_revenue AS "ignoresBrowser"
       FROM alert_rules JOIN projects ON projects.id = project_id WHERE project_id = $1 AND condition->>'kind' = 'payment'`,
      [site.id],
    );
    if (rules.length === 0) return;
    const counted = sales.filter(({ source }) => source !== 'browser' || !rules[0]!.ignoresBrowser);
    const keys = counted.flatMap(keysOf);
    const old = await this.oldOrders(tx, site, keys, oldest);
    const hasMinimum = rules.some(({ condition }) => condition.min_amount > 0);
    const exchange = await Exchange.load(tx, site.currency, hasMinimum ? counted : []);
    const worthOf = ({ amount, currency, at }: NewMoneyRecord): number | null =>
      currency === site.currency ? amount : (exchange.rateFor(currency, at)?.convert(amount!) ?? null);

    for (const { id, condition } of rules) {
      const known = await tx.query<{ key: string }>(
        `SELECT key FROM unnest($3::text[]) key
         WHERE EXISTS (SELECT FROM alert_sales WHERE project_id = $1 AND rule_id = $2 AND sale = ${HASH})`,
        [site.id, id, keys],
      );
      const met = new Set([...old, ...known.map(({ key }) => key)]);
      const rows = counted.flatMap((sale) => {
        const own = keysOf(sale);
        const isNews = !own.some((key) => met.has(key));
        if (isNews && !isWorthTelling(condition, worthOf(sale), site.currency)) return [];
        for (const key of own) met.add(key);
        const { amount, currency } = sale;
        return own.map((key, index) => ({ key, ...(isNews && index === 0 && { amount, currency }) }));
      });
      await tx.query(
        `INSERT INTO alert_sales (project_id, rule_id, sale, amount, currency)
         SELECT $1, $2, ${HASH}, amount, currency FROM jsonb_to_recordset($3) AS (key text, amount bigint, currency text)
         ON CONFLICT DO NOTHING`,
        [site.id, id, JSON.stringify(rows)],
      );
    }
  }

  /** A thank-you page that is opened again days later tells of an old sale with a new time. */
  private async oldOrders(tx: Transaction, site: Site, keys: string[], before: number): Promise<string[]> {
    const rows = await tx.query<{ keys: string[] }>(
      `SELECT coalesce(aliases, '[]') || to_jsonb(order_key) AS keys FROM money_records
       WHERE project_id = $1 AND (order_key = ANY($2) OR aliases ?| $2) AND kind <> 'refund' AND at < from_ms($3)`,
      [site.id, keys, before],
    );
    return rows.flatMap((row) => row.keys);
  }
}
