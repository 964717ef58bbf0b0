/** Recomputes the buckets around stale quarters: quarters from the log, and each coarser grain from the finer. */
import type { Transaction } from '../database/database';
import { GoalMatcher } from '../goals/goal-matcher';
import { activeGoalRules } from '../goals/goal-rules';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { DAY, joinSpans, QUARTER, type Span } from '../time/span';
import { finerThan, mergeBuckets, ROLLUP_DIMENSIONS, type Bucket, type Grain } from './bucket';
import { RollupStore } from './rollup-store';
import { newestStaleQuarter, takeQuarters } from './stale-quarters';
import { tally, type Tally } from './tally';

/** Days that ended less than this long ago have sheets for each quarter and hour. */
export const RECENT = 2 * DAY;

/** Rebuilds stale days, newest first, until the deadline. Returns whether any are left. */
export async function rebuildStaleDays(tx: Transaction, site: Site, deadline: number): Promise<boolean> {
  let quarter = await newestStaleQuarter(tx, site.id);
  if (quarter === null) return false;
  const builder = new BucketBuilder(tx, site, new GoalMatcher(await activeGoalRules(tx, site)));
  const built: number[] = [];
  // At least two days, or a today that is always stale could starve the older ones.
  while (quarter !== null && (built.length < 2 || performance.now() < deadline)) {
    await builder.rebuildDay(quarter);
    built.push(quarter);
    quarter = await newestStaleQuarter(tx, site.id);
  }
  await builder.mergeUp('monthly', built);
  await tx.query(
    `INSERT INTO rollup_heads VALUES ($1, clock_timestamp())
     ON CONFLICT (project_id) DO UPDATE SET changed_at = excluded.changed_at`,
    [site.id],
  );
  return quarter !== null;
}

class BucketBuilder {
  private readonly calendar: Calendar;
  private readonly store: RollupStore;

  constructor(
    private readonly tx: Transaction,
    private readonly site: Site,
    private readonly matchGoals: GoalMatcher,
  ) {
    this.calendar = new Calendar(site.timezone);
    this.store = new RollupStore(tx, site.id);
  }

  async rebuildDay(at: number): Promise<void> {
    const day = this.calendar.bucket('daily', at);
    const quarters = await takeQuarters(this.tx, this.site.id, day);
    await (day.to > Date.now() - RECENT ? this.rebuildQuarters(quarters) : this.rebuildWhole(day));
  }

  /** Merges the totals of the buckets around `instants` again. Their sheets follow when they are sealed. */
  async mergeUp(grain: Grain, instants: number[]): Promise<void> {
    for (const span of joinSpans(instants.map((at) => this.calendar.bucket(grain, at)))) {
      const parts = await this.store.bucketsWithin(finerThan(grain)!, span);
      await this.store.replace(grain, span, this.merged(grain, parts), 'due');
    }
  }

  private async rebuildQuarters(starts: number[]): Promise<void> {
    for (const span of joinSpans(starts.map((from) => ({ from, to: from + QUARTER })))) {
      const { quarters, sheets } = await this.tally(span, 'quarter');
      await this.store.replace('15min', span, quarters, 'present');
      await this.store.addSheets('15min', sheets);
    }
    await this.mergeUp('hourly', starts);
    await this.mergeUp('daily', starts);
  }

  /** An old day keeps no finer sheets to merge, so it is read whole. */
  private async rebuildWhole(day: Span): Promise<void> {
    const { quarters, sheets } = await this.tally(day, 'span');
    const hours = this.merged('hourly', quarters);
    await this.store.replace('15min', day, quarters, 'absent');
    await this.store.replace('hourly', day, hours, 'absent');
    await this.store.replace('daily', day, this.merged('daily', hours), 'present');
    await this.store.addSheets('daily', sheets);
  }

  private tally(span: Span, sheetsPer: 'quarter' | 'span'): Promise<Tally> {
    const { site, matchGoals } = this;
    return tally(this.tx, { site, matchGoals, span, dimensions: ROLLUP_DIMENSIONS, sheetsPer });
  }

  private merged(grain: Grain, parts: Bucket[]): Bucket[] {
    const groups: { span: Span; parts: Bucket[] }[] = [];
    for (const part of parts.toSorted((a, b) => a.from - b.from)) {
      const last = groups.at(-1);
      if (last && part.from < last.span.to) last.parts.push(part);
      else groups.push({ span: this.calendar.bucket(grain, part.from), parts: [part] });
    }
    return groups.map((group) => mergeBuckets(group.span, group.parts));
  }
}
