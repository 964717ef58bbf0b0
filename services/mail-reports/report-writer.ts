/** Writes a period's report, from the same figures as the dashboard. */
import { Injectable } from '@nestjs/common';
import { DIMENSIONS, METRICS, type Metric, type NamedDimension } from '../../shared/catalogue';
import { countryName } from '../../shared/country-name';
import { counted, formatCount, formatFigure, formatMoney } from '../../shared/format';
import { UnsubscribeLinks } from '../alerts/unsubscribe-links';
import type { Reader } from '../alerts/audience';
import { cutTo } from '../database/storable';
import { PublicAddress } from '../http/public-address';
import type { Letter } from '../mail/letter';
import type { Mail } from '../mail/mailer';
import { metricsOf } from '../reports/metrics';
import { breakdownParams } from '../reports/params';
import { ReportsService } from '../reports/reports.service';
import type { Site } from '../sites/site';
import type { Period } from './periods';

const ALWAYS: Metric[] = ['visitors', 'pageviews', 'sessions', 'bounce_rate', 'session_time'];
const IF_ANY: Metric[] = ['conversions', 'conversion_rate', 'revenue'];
const TOP_LISTS = { page: 'Top pages', channel: 'Top sources', country: 'Top countries', goal: 'Goals' };
const TOP_ROWS = 5;

type Table = NonNullable<Letter['tables']>[number];

function changeWords(now: number, before: number): string {
  if (before === 0) return now === 0 ? '0%' : 'new';
  const percent = Math.round(((now - before) / Math.abs(before)) * 100);
  return `${percent > 0 ? '+' : ''}${percent || 0}%`;
}

function rowName(dimension: NamedDimension, value: string | null): string {
  if (value === null) return DIMENSIONS[dimension].missing;
  return cutTo(120, dimension === 'country' ? countryName(value) : value);
}

@Injectable()
export class ReportWriter {
  constructor(
    private readonly reports: ReportsService,
    private readonly links: UnsubscribeLinks,
    private readonly address: PublicAddress,
  ) {}

  async letterOf(site: Site, period: Period): Promise<Letter> {
    const totals = await this.reports.totalsOver(site, { filters: [], goals: [] }, [
      period.previous.span,
      period.span,
    ]);
    const [before, now] = [metricsOf(totals[0]!, site.currency), metricsOf(totals[1]!, site.currency)];
    const unit = period.kind === 'weekly' ? 'week' : 'month';
    const figures: Table = {
      columns: ['Metric', 'Value', `Against the ${unit} before`],
      rows: [...ALWAYS, ...IF_ANY.filter((name) => now[name] !== 0 || before[name] !== 0)].map((name) => [
        METRICS[name].label,
        formatFigure(now[name], METRICS[name].format, site.currency),
        changeWords(now[name], before[name]),
      ]),
    };
    const tables = [figures];
    for (const [dimension, title] of Object.entries(TOP_LISTS))
      tables.push(await this.topList(site, period, dimension as NamedDimension, title));
    const { from, to } = period.dates;
    const search = new URLSearchParams({ project: site.publicId, range: `${from}_${to}` });
    const revenue = now.revenue === 0 ? '' : ` and ${formatMoney(now.revenue, site.currency)} in revenue`;
    return {
      heading: `${site.domain}: ${period.label}`,
      paragraphs: [
        `The ${unit} brought ${counted(now.visitors, 'visitor')}${revenue}. Days are those of ${site.timezone}.`,
      ],
      tables: tables.filter(({ rows }) => rows.length > 0),
      action: { label: 'Open the dashboard', url: `${this.address.url}/dashboard?${search}` },
      footnote: `You asked for the ${period.kind} report of ${site.domain}.`,
    };
  }

  async mailOf(site: Site, period: Period, letter: Letter, to: Reader): Promise<Mail> {
    const { footerLink, unsubscribeUrl } = await this.links.of({
      site: site.publicId,
      user: to.id,
      topic: period.kind,
    });
    const subject = `[${site.domain}] ${period.kind === 'weekly' ? 'Weekly' : 'Monthly'} report: ${period.label}`;
    return { to: to.email, subject, letter: { ...letter, footerLink }, unsubscribeUrl };
  }

  private async topList(
    site: Site,
    period: Period,
    dimension: NamedDimension,
    title: string,
  ): Promise<Table> {
    const { rows } = await this.reports.breakdown(
      site,
      breakdownParams.parse({ ...period.dates, dimension, limit: TOP_ROWS, imported: 'exclude' }),
    );
    const hasRevenue = rows.some(({ revenue }) => revenue !== 0);
    return {
      columns: [title, 'Visitors', ...(hasRevenue ? ['Revenue'] : [])],
      rows: rows.map(({ value, visitors, revenue }) => [
        rowName(dimension, value),
        formatCount(visitors),
        ...(hasRevenue ? [formatMoney(revenue, site.currency)] : []),
      ]),
    };
  }
}
