/** Revenue by the visits that earned it, under each model. */
import { Injectable } from '@nestjs/common';
import type { AttributionReport } from '../../shared/api/revenue';
import type { VisitDimension } from '../../shared/catalogue';
import { MODELS, perModel, type Model } from '../../shared/revenue';
import type { Sql } from '../database/database';
import { toMajor } from '../money/money';
import { ReportLimits } from '../reports/report-limits';
import type { Site } from '../sites/site';
import type { Span } from '../time/span';
import { CONVERTED, IS_PAID, SHARES, STEPS, valuesOf, visitAt } from './reports/credit-sql';
import { scopeOf, type AttributionParams } from './reports/params';

export interface CampaignRevenue {
  channel: string | null;
  utm_campaign: string | null;
  /** In minor units. */
  net: number;
  /** Paying customers with any credit here. One may be in several rows. */
  customers: number;
}

type Row = Record<Model, number> & { value: string | null; is_credited: boolean };

const VISIT_OF_STEP = visitAt('step.visitor', 'from_ms(step.ms)');

@Injectable()
export class Attribution {
  constructor(private readonly limits: ReportLimits) {}

  /** Unattributed money is in no row. */
  byCampaign(sql: Sql, site: Site, range: Span, model: Model): Promise<CampaignRevenue[]> {
    return sql.query(
      `SELECT channel, utm_campaign, sum(${SHARES[model]}) AS net, count(DISTINCT customer) FILTER (WHERE ${IS_PAID}) AS customers
       FROM credits, ${STEPS}, ${VISIT_OF_STEP} WHERE ${CONVERTED} AND ${SHARES[model]} IS NOT NULL
       GROUP BY 1, 2 ORDER BY 1, 2`,
      valuesOf(site, range),
    );
  }

  /** The paying customers of each group of campaigns. One who is in several of a group's counts once. */
  async customersOf(
    sql: Sql,
    site: Site,
    range: Span,
    model: Model,
    groups: CampaignRevenue[][],
  ): Promise<number[]> {
    const members = groups.flatMap((group, index) =>
      group.length > 1 ? group.map((each) => ({ ...each, index })) : [],
    );
    const counts = groups.map((group) => (group.length === 1 ? group[0]!.customers : 0));
    if (members.length === 0) return counts;
    const rows = await sql.query<{ index: number; customers: number }>(
      `WITH earned AS MATERIALIZED (
         SELECT DISTINCT channel, utm_campaign, customer FROM credits, ${STEPS}, ${VISIT_OF_STEP}
         WHERE ${CONVERTED} AND ${IS_PAID} AND ${SHARES[model]} IS NOT NULL
       )
       SELECT index, count(DISTINCT customer) AS customers
       FROM earned JOIN json_to_recordset($5) member (index int, channel text, utm_campaign text)
         ON ARRAY[earned.channel, earned.utm_campaign] = ARRAY[member.channel, member.utm_campaign]
       GROUP BY index`,
      [...valuesOf(site, range), JSON.stringify(members)],
    );
    for (const { index, customers } of rows) counts[index] = customers;
    return counts;
  }

  async report(site: Site, params: AttributionParams): Promise<AttributionReport> {
    const { dimension, sort, limit, offset } = params;
    const { range, context } = scopeOf(site, params);
    const { all, total } = await this.read(site, range, dimension, sort);
    const rows = all.filter(({ is_credited }) => is_credited);
    const sumOf = (some: Row[]): Record<Model, number> =>
      perModel((model) =>
        toMajor(
          some.reduce((sum, row) => sum + row[model], 0),
          site.currency,
        ),
      );
    return {
      ...context,
      dimension,
      rows: rows.slice(offset, offset + limit).map((row) => ({ value: row.value, revenue: sumOf([row]) })),
      total_rows: rows.length,
      credited: sumOf(rows),
      unattributed: sumOf(all.filter(({ is_credited }) => !is_credited)),
      total: toMajor(total, site.currency),
    };
  }

  private read(
    site: Site,
    range: Span,
    dimension: VisitDimension,
    sort: Model,
  ): Promise<{ all: Row[]; total: number }> {
    const values = valuesOf(site, range);
    return this.limits.read(async (tx) => {
      const all = await tx.query<Row>(
        `SELECT visit.${dimension} COLLATE "C" AS value, visit.visitor IS NOT NULL AS is_credited,
           ${MODELS.map((model) => `coalesce(sum(${SHARES[model]}), 0) AS ${model}`).join()}
         FROM credits LEFT JOIN ${STEPS} ON true LEFT JOIN ${VISIT_OF_STEP} ON true
         WHERE ${CONVERTED} GROUP BY 1, 2 ORDER BY ${sort} DESC, linear DESC, value`,
        values,
      );
      const [sum] = await tx.query<{ total: number }>(
        `SELECT coalesce(sum(amount), 0) AS total FROM credits WHERE ${CONVERTED}`,
        values,
      );
      return { all, total: sum!.total };
    });
  }
}
