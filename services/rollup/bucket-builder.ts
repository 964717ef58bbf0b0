/** Recomputes a site's buckets: quarters from the log, and each coarser grain from the finer. */
import { createHash } from 'node:crypto';
import type { Transaction } from '../database/database';
import type { FactScope } from '../facts/fact-queries';
import { GoalMatcher } from '../goals/goal-matcher';
import { activeGoalRules, type GoalRule } from '../goals/goal-rules';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { DAY, joinSpans, QUARTER, type Span } from '../time/span';
import { finerThan, mergeBuckets, ROLLUP_DIMENSIONS, type Bucket, type Grain } from './bucket';
import { RollupStore } from './rollup-store';
import { takeQuarters } from './stale-quarters';
import { tally, type Tally } from './tally';

/** Days that ended less than this long ago have sheets for each quarter and hour. */
export const RECENT = 2 * DAY;

export const isRecent = (day: Span): boolean => day.to > Date.now() - RECENT;

export class BucketBuilder {
  readonly calendar: Calendar;
  readonly store: RollupStore;
  /** Stands for all that a quarter's figures depend on besides the facts. */
  readonly basis: number;
  private readonly matchGoals: GoalMatcher;

  private constructor(
    private readonly tx: Transaction,
    private readonly site: Site,
    goals: GoalRule[],
  ) {
    this.calendar = new Calendar(site.timezone);
    this.store = new RollupStore(tx, site.id);
    this.matchGoals = new GoalMatcher(goals);
    this.basis = createHash('sha1')
      .update(JSON.stringify([site.currency, goals]))
      .digest()
      .readInt32BE();
  }

  static async of(tx: Transaction, site: Site): Promise<BucketBuilder> {
    return new BucketBuilder(tx, site, await activeGoalRules(tx, site));
  }

  async rebuildDay(day: Span): Promise<void> {
    const quarters = await takeQuarters(this.tx, this.site.id, day);
    await (isRecent(day) ? this.rebuildQuarters(quarters) : this.rebuildWhole(day));
  }

  /** Counts what a recent quarter holds. `tx` may be another view of the facts than the builder's own. */
  tallyQuarters(span: Span, visitors?: number[], tx = this.tx): Promise<Tally> {
    return this.tally(tx, span, 'quarter', { settledOnly: true, visitors });
  }

  async storeQuarters(span: Span, { quarters, sheets }: Tally): Promise<void> {
    await this.store.replace('15min', span, quarters, 'present', this.basis);
    await this.store.addSheets('15min', sheets);
  }

  /** Merges the totals of the buckets around `instants` again. Their sheets follow when they are sealed. */
  async mergeUp(grains: Grain[], instants: number[]): Promise<void> {
    for (const grain of grains) {
      for (const span of joinSpans(instants.map((at) => this.calendar.bucket(grain, at)))) {
        const parts = await this.store.bucketsWithin(finerThan(grain)!, span);
        await this.store.replace(grain, span, this.merged(grain, parts), 'due');
      }
    }
  }

  /** Ends the work on the days around `instants`. */
  async finish(instants: number[]): Promise<void> {
    await this.mergeUp(['monthly'], instants);
    await this.tx.query(
      `INSERT INTO rollup_heads VALUES ($1, clock_timestamp())
       ON CONFLICT (project_id) DO UPDATE SET changed_at = excluded.changed_at`,
      [this.site.id],
    );
  }

  private async rebuildQuarters(starts: number[]): Promise<void> {
    for (const span of joinSpans(starts.map((from) => ({ from, to: from + QUARTER }))))
      await this.storeQuarters(span, await this.tallyQuarters(span));
    await this.mergeUp(['hourly', 'daily'], starts);
  }

  /** An old day keeps no finer sheets to merge, so it is read whole. */
  private async rebuildWhole(day: Span): Promise<void> {
    const { quarters, sheets } = await this.tally(this.tx, day, 'span');
    const hours = this.merged('hourly', quarters);
    await this.store.replace('15min', day, quarters, 'absent');
    await this.store.replace('hourly', day, hours, 'absent');
    await this.store.replace('daily', day, this.merged('daily', hours), 'present');
    await this.store.addSheets('daily', sheets);
  }

  private tally(
    tx: Transaction,
    span: Span,
    sheetsPer: 'quarter' | 'span',
    scope?: FactScope,
  ): Promise<Tally> {
    const { site, matchGoals } = this;
    return tally(tx, { site, matchGoals, span, dimensions: ROLLUP_DIMENSIONS, sheetsPer, ...scope });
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
