/** Sets what was spent beside the revenue that its source and campaign were credited with. */
import { Injectable } from '@nestjs/common';
import type { SpendReport } from '../../shared/api/ad-spend';
import { LIMITS } from '../../shared/limits';
import type { Model } from '../../shared/revenue';
import type { Transaction } from '../database/database';
import { toMajor, toMinor } from '../money/money';
import { ReportLimits } from '../reports/report-limits';
import { Attribution, type CampaignRevenue } from '../revenue/attribution';
import { Exchange } from '../revenue/exchange';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import type { Span } from '../time/span';
import { campaignKey, sourceKey } from './match-keys';

interface Cost {
  at: number;
  cost: number;
  currency: string;
  source: string;
  campaign: string;
  source_key: string;
  campaign_key: string;
}

/** In minor units of the site's currency. */
interface Line {
  source: string;
  campaign: string;
  cost: number;
  net: number;
  campaigns: CampaignRevenue[];
}

// The latest import that speaks of a day and campaign gives its cost.
const COSTS = `
  SELECT * FROM (
    SELECT to_ms(day::timestamptz) AS at, cost, currency, source, campaign, source_key, campaign_key,
      rank() OVER (PARTITION BY day, source_key, campaign_key ORDER BY created_at DESC) AS age
    FROM ad_spend JOIN ad_imports ON ad_imports.id = import_id
    WHERE ad_spend.project_id = $1 AND day BETWEEN $2 AND $3
  ) ranked WHERE age = 1 ORDER BY at DESC`;

const keyOf = (source: string, campaign: string): string => JSON.stringify([source, campaign]);
const ratio = (top: number, bottom: number): number | null =>
  bottom > 0 ? Math.round((top / bottom) * 1e4) / 1e4 : null;

@Injectable()
export class SpendReports {
  constructor(
    private readonly limits: ReportLimits,
    private readonly attribution: Attribution,
  ) {}

  report(site: Site, asked: Span, model: Model): Promise<SpendReport> {
    return this.limits.read((tx) => this.read(tx, site, asked, model));
  }

  /** Costs are known by the day, so the range is widened to whole days, for revenue too. */
  private async read(tx: Transaction, site: Site, asked: Span, model: Model): Promise<SpendReport> {
    const calendar = new Calendar(site.timezone);
    const range = {
      from: calendar.bucket('daily', asked.from).from,
      to: calendar.bucket('daily', asked.to - 1).to,
    };
    const [first_day, last_day] = [range.from, range.to - 1].map((at) => calendar.dateOf(at)) as [
      string,
      string,
    ];
    const { lines, unconverted } = await this.costs(tx, site, first_day, last_day);

    const earned = lines.size > 0 ? await this.attribution.byCampaign(tx, site, range, model) : [];
    for (const campaign of earned) {
      const { channel, utm_campaign, net } = campaign;
      const source = sourceKey(channel ?? '');
      // Spend that names no campaign stands for the rest of its source.
      const line = lines.get(keyOf(source, campaignKey(utm_campaign ?? ''))) ?? lines.get(keyOf(source, ''));
      if (!line) continue;
      line.net += net;
      line.campaigns.push(campaign);
    }

    const major = (minor: number): number => toMajor(minor, site.currency);
    const returns = (cost: number, net: number): SpendReport['totals'] => ({
      cost: major(cost),
      revenue: major(net),
      return_on_spend: ratio(net, cost),
    });
    const all = [...lines.values()].sort(
      (a, b) => b.cost - a.cost || a.source.localeCompare(b.source) || a.campaign.localeCompare(b.campaign),
    );
    const shown = all.slice(0, LIMITS.breakdownRows);
    const customers = await this.attribution.customersOf(
      tx,
      site,
      range,
      model,
      shown.map(({ campaigns }) => campaigns),
    );
    const sum = (field: 'cost' | 'net'): number => all.reduce((total, line) => total + line[field], 0);
    return {
      currency: site.currency,
      first_day,
      last_day,
      totals: returns(sum('cost'), sum('net')),
      rows: shown.map(({ source, campaign, cost, net }, index) => ({
        source,
        campaign,
        ...returns(cost, net),
        customers: customers[index]!,
        cost_per_customer: customers[index] ? major(Math.round(cost / customers[index])) : null,
      })),
      total_rows: all.length,
      unconverted: [...unconverted].map(([currency, minor]) => ({
        currency,
        cost: toMajor(minor, currency),
      })),
    };
  }

  private async costs(
    tx: Transaction,
    site: Site,
    firstDay: string,
    lastDay: string,
  ): Promise<{ lines: Map<string, Line>; unconverted: Map<string, number> }> {
    const costs = await tx.query<Cost>(COSTS, [site.id, firstDay, lastDay]);
    const exchange = await Exchange.load(tx, site.currency, costs);
    const [lines, unconverted] = [new Map<string, Line>(), new Map<string, number>()];
    for (const { at, cost, currency, source, campaign, source_key, campaign_key } of costs) {
      const paid = toMinor(cost, currency);
      const converted = currency === site.currency ? paid : exchange.rateFor(currency, at)?.convert(paid);
      if (converted === undefined) {
        unconverted.set(currency, (unconverted.get(currency) ?? 0) + paid);
        continue;
      }
      const key = keyOf(source_key, campaign_key);
      const line = lines.get(key) ?? { source, campaign, cost: 0, net: 0, campaigns: [] };
      line.cost += converted;
      lines.set(key, line);
    }
    return { lines, unconverted };
  }
}
