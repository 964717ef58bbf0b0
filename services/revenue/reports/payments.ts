/** The list of sales and refunds, newest first. */
import { Injectable } from '@nestjs/common';
import type { BuyerVisit, PaymentExport, PaymentList } from '../../../shared/api/revenue';
import { MODELS, perModel, REVENUE_LIMITS, type Model } from '../../../shared/revenue';
import { groupBy } from '../../../shared/group-by';
import type { Sql } from '../../database/database';
import { Anonymiser } from '../../ingest/anonymiser';
import { toMajor } from '../../money/money';
import { ReportLimits } from '../../reports/report-limits';
import type { Site } from '../../sites/site';
import { IN_RANGE, SHARES, STEPS, visitAt } from './credit-sql';
import {
  scopeOf,
  type ChoiceParams,
  type PaymentExportParams,
  type PaymentListParams,
  type Scope,
} from './params';
import { paymentRowOf, type ListedCredit } from './payment-row';

const CREDITED_VISIT = visitAt('credits.visitor', 'visit_started_at');
const NEWEST_FIRST = 'ORDER BY credits.at DESC, record_id DESC';

const listed = (page: string): string => `
  SELECT record_id, order_key, aliases, to_ms(at) AS at, kind, amount, currency, original_amount, original_currency,
    rated_on, source, customer_id, email_hash IS NOT NULL AS has_email, items, matched_by, inherited_from,
    cardinality(journey_times) AS visit_count,
    (SELECT json_build_object('channel', channel, 'utm_campaign', utm_campaign, 'entry_page', entry_page)
      FROM ${CREDITED_VISIT}) AS credited_to
  FROM (SELECT * FROM credits WHERE ${page}) credits ${NEWEST_FIRST}`;

const VISITS = `
  SELECT record_id, step.ms AS started_at, channel, utm_campaign, entry_page, device,
    (SELECT visitor_id FROM visitors WHERE visitor_key(project_id, number) = visitor_key($1, step.visitor)),
    ${MODELS.map((model) => `${SHARES[model]} AS ${model}`).join()}
  FROM credits, ${STEPS}, ${visitAt('step.visitor', 'from_ms(step.ms)')}
  WHERE credits.project_id = $1 AND record_id = ANY($2) AND (place = 1 OR ${SHARES.last_non_direct} IS NOT NULL
    OR place > cardinality(journey_times) - ${REVENUE_LIMITS.visitsShown - 1})
  ORDER BY place`;

type VisitRow = Omit<BuyerVisit, 'started_at' | 'shares' | 'is_credited'> &
  Record<Model, number | null> & { record_id: string; started_at: number };

/** A condition on `credits`. `bind` adds a value to it, and gives its placeholder. */
interface Choice {
  where: string;
  values: unknown[];
  bind: (value: unknown) => string;
}

@Injectable()
export class Payments {
  constructor(
    private readonly limits: ReportLimits,
    private readonly anonymiser: Anonymiser,
  ) {}

  list(site: Site, params: PaymentListParams): Promise<PaymentList> {
    const scope = scopeOf(site, params);
    const { where, values } = this.choose(site, scope, params);
    return this.limits.read(async (tx) => {
      const [counted] = await tx.query<{ count: number }>(
        `SELECT count(*) FROM credits WHERE ${where}`,
        values,
      );
      const page = `${where} ${NEWEST_FIRST} LIMIT ${params.limit} OFFSET ${params.offset}`;
      const rows = (await tx.query<ListedCredit>(listed(page), values)).map((row) =>
        paymentRowOf(row, scope),
      );
      const visits = await this.visitsOf(
        tx,
        site,
        rows.map(({ id }) => id),
      );
      const payments = rows.map((row) => ({
        ...row,
        visits: (visits.get(row.id) ?? []).map((visit) => ({
          visitor_id: visit.visitor_id,
          started_at: scope.calendar.format(visit.started_at),
          channel: visit.channel,
          utm_campaign: visit.utm_campaign,
          entry_page: visit.entry_page,
          device: visit.device,
          is_credited: visit.last_non_direct !== null,
          shares: row.amount === null ? null : perModel((model) => toMajor(visit[model] ?? 0, site.currency)),
        })),
      }));
      return { ...scope.context, payments, total: counted!.count };
    });
  }

  /** Pages by position, so payments that arrive meanwhile neither repeat a row nor hide one. */
  async export(site: Site, params: PaymentExportParams): Promise<PaymentExport> {
    const scope = scopeOf(site, params);
    const { where, values, bind } = this.choose(site, scope, params);
    const [, at, id] = /^(\d+):(.*)$/s.exec(params.after ?? '') ?? [];
    const rest = at ? `AND (at, record_id) < (from_ms(${bind(at)}), ${bind(id)})` : '';
    const credits = await this.limits.read((tx) =>
      tx.query<ListedCredit>(listed(`${where} ${rest} ${NEWEST_FIRST} LIMIT ${params.limit}`), values),
    );
    const last = credits[params.limit - 1];
    return {
      ...scope.context,
      payments: credits.map((credit) => paymentRowOf(credit, scope)),
      next: last ? `${last.at}:${last.record_id}` : null,
    };
  }

  private async visitsOf(sql: Sql, site: Site, ids: string[]): Promise<Map<string, VisitRow[]>> {
    return groupBy(await sql.query<VisitRow>(VISITS, [site.id, ids]), ({ record_id }) => record_id);
  }

  private choose(site: Site, { range }: Scope, { search, only }: ChoiceParams): Choice {
    const values: unknown[] = [site.id, range.from, range.to];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const conditions = [IN_RANGE];
    if (only === 'unattributed') conditions.push('visitor IS NULL');
    else if (only === 'unconverted') conditions.push(`currency <> ${bind(site.currency)}`);
    else if (only) conditions.push(`kind = ${bind(only)}`);

    if (search) {
      const typed = `${bind(search)}::text`;
      const has = (text: string): string => `strpos(lower(${text} COLLATE "default"), lower(${typed})) > 0`;
      conditions.push(`(
        ${["substring(order_key FROM '^order:(.*)')", 'customer_id', 'source'].map(has).join(' OR ')}
        OR email_hash = ${bind(this.anonymiser.hashEmail(site, search))}
        OR (SELECT number FROM visitors WHERE project_id = $1 AND visitor_id = ${typed}) = ANY (journey_visitors)
        OR EXISTS (SELECT FROM json_array_elements_text(aliases::json) alias WHERE ${has('substring(alias FROM 7)')})
        OR EXISTS (SELECT FROM json_to_recordset(items::json) item (name text) WHERE ${has('name')})
        OR EXISTS (SELECT FROM ${CREDITED_VISIT} WHERE ${has('channel')} OR ${has('utm_campaign')}))`);
    }
    return { where: conditions.join(' AND '), values, bind };
  }
}
