/** Answers the funnel reports. They need no saved funnel, and read past data like any other report. */
import { Injectable } from '@nestjs/common';
import type { FunnelReport, FunnelSuggestions, FunnelVisitors } from '../../shared/api/funnels';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Duck } from '../database/duck';
import { toMajor } from '../money/money';
import { contextOf, queryOf } from '../reports/query-of';
import { ScanEngine } from '../reports/scan/scan-engine';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { ofVisitor } from '../visits/visit';
import { checkSteps } from './check-steps';
import { entrants, type Entrant } from './entrants';
import type { FunnelQuery } from './marks';
import { outcomeOf, splitRows } from './outcomes';
import type { FunnelParams, ReportParams, SuggestionParams, VisitorParams } from './schemas';
import { foundFunnels, suggestionOf, type Found } from './suggestions';
import { noTallies, tallies } from './tallies';

type Person = Pick<FunnelVisitors['visitors'][number], 'visitor_id' | 'channel' | 'country' | 'device'>;

@Injectable()
export class FunnelReports {
  /** A walk holds its rows outside DuckDB, and two may run at once. */
  readonly walkBytes: number;

  constructor(
    private readonly database: Database,
    private readonly duck: Duck,
    private readonly scans: ScanEngine,
    { observability }: Config,
  ) {
    this.walkBytes = (observability.reportMemoryMb * 1024 * 1024) / 4;
  }

  async funnel(site: Site, params: FunnelParams): Promise<FunnelReport> {
    const query = await this.queryOf(site, params);
    const { split, baseline } = params;
    const { total, rows, totalRows } =
      (await this.scans.scan(query, (scan) => tallies(scan, query, this.walkBytes, baseline))) ??
      noTallies(query);
    return {
      ...contextOf(query),
      ...outcomeOf(total, site.currency),
      ...(split && {
        split: {
          dimension: split,
          rows: splitRows(rows, site.currency, baseline),
          total_rows: totalRows,
        },
      }),
    };
  }

  async visitors(site: Site, params: VisitorParams): Promise<FunnelVisitors> {
    const query = await this.queryOf(site, params);
    const page = await this.scans.scan(query, (scan) => entrants(scan, query, this.walkBytes, params));
    const rows = page?.rows ?? [];
    const people = await this.people(site, rows);
    const calendar = new Calendar(site.timezone);
    return {
      ...contextOf(query),
      // A visitor who was erased a moment ago may still be in the facts.
      visitors: rows
        .filter(({ visitor }) => people.has(visitor))
        .map(({ visitor, depth, at, revenue }) => ({
          ...people.get(visitor)!,
          steps_taken: depth,
          last_step_at: calendar.format(at),
          revenue: toMajor(revenue, site.currency),
        })),
      total: page?.total ?? 0,
    };
  }

  async suggestions(site: Site, params: SuggestionParams): Promise<FunnelSuggestions> {
    const query = await queryOf(this.database, site, { ...params, filters: [], goals: [] });
    const found = await this.scans.rows<Found>(query, (facts) => foundFunnels(query, facts));
    return { suggestions: found.map(suggestionOf) };
  }

  /** Each visitor's id, with the source, place and device of the visit in which they entered. */
  private async people(site: Site, rows: Entrant[]): Promise<Map<number, Person>> {
    const found = await this.database.query<Person & { visitor: number }>(
      `SELECT asked.visitor, known.*, visit.* FROM unnest($2::int[], $3::bigint[]) asked (visitor, visit)
       CROSS JOIN LATERAL (
         SELECT visitor_id FROM visitors WHERE visitor_key(project_id, number) = visitor_key($1, asked.visitor) OFFSET 0
       ) known
       LEFT JOIN LATERAL (
         SELECT channel, country, device FROM visits
         WHERE ${ofVisitor('visits', '$1', 'asked.visitor')} AND started_at = from_ms(asked.visit) OFFSET 0
       ) visit ON true`,
      [site.id, rows.map(({ visitor }) => visitor), rows.map(({ visit }) => visit)],
    );
    return new Map(found.map(({ visitor, ...person }) => [visitor, person]));
  }

  private async queryOf(site: Site, params: ReportParams): Promise<FunnelQuery> {
    const { steps, order, window, split } = params;
    await checkSteps(this.duck, steps);
    return { ...(await queryOf(this.database, site, { ...params, goals: [] })), steps, order, window, split };
  }
}
