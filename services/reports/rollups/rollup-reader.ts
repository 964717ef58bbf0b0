/** Answers one unfiltered query from the rollups. Only what they do not cover is read from the log. */
import type { NamedDimension, Totals } from '../../../shared/catalogue';
import type { Transaction } from '../../database/database';
import { GoalMatcher } from '../../goals/goal-matcher';
import { finerThan, sumCounts, type Bucket, type Counts } from '../../rollup/bucket';
import type { Sheet } from '../../rollup/sheet';
import { tally, type Tally } from '../../rollup/tally';
import { unionSize } from '../../rollup/visitor-set';
import { rollupsFitZone } from '../../rollup/zone-change';
import { Calendar } from '../../time/calendar';
import { joinSpans, type Span } from '../../time/span';
import type { Query, Ranked, Ranking } from '../query';
import { cover, coverByQuarters, type Cover } from './cover';
import type { RollupCache } from './rollup-cache';
import { StoredRollups, type BucketKey, type Head } from './stored-rollups';
import { topValues, type SetLocation } from './top-values';

/** What one span is made of. */
interface Parts {
  stored: Head[];
  fromLog: Bucket[];
}

const countsOf = ({ stored, fromLog }: Parts): Counts =>
  sumCounts([...stored, ...fromLog.map(({ counts }) => counts)]);

export class RollupReader {
  private readonly calendar: Calendar;
  private readonly store: StoredRollups;

  constructor(
    private readonly tx: Transaction,
    private readonly query: Query,
    cache: RollupCache,
  ) {
    this.calendar = new Calendar(query.site.timezone);
    this.store = new StoredRollups(tx, query.site.id, cache);
  }

  async totals(spans: Span[]): Promise<Totals[]> {
    const all: Parts[] = [];
    for (const { buckets, edges } of await this.covers(spans)) {
      const fromLog: Bucket[] = [];
      for (const edge of edges) fromLog.push(...(await this.tally(edge, [])).quarters);
      all.push({ stored: buckets, fromLog });
    }
    const visitors = await this.distinct(all, 'visitors');
    const converters = await this.distinct(all, 'converters');
    return all.map((parts, index) => ({
      ...countsOf(parts),
      visitors: visitors[index]!,
      converting_visitors: converters[index]!,
    }));
  }

  async rank(ranking: Ranking & { dimension: NamedDimension }): Promise<Ranked> {
    const { dimension } = ranking;
    const { buckets, edges } = (await this.covers([this.query.range]))[0]!;
    const { withSheets, without } = await this.descend(buckets);

    const parts: Parts = { stored: withSheets, fromLog: [] };
    const fromLog: Sheet[] = [];
    for (const span of this.joinAcrossGaps([...edges, ...without], withSheets)) {
      const { quarters, sheets } = await this.tally(span, [dimension]);
      parts.fromLog.push(...quarters);
      for (const ofSpan of sheets.values()) fromLog.push(ofSpan.get(dimension)!);
    }

    const figures = [
      ...(await this.store.figures(withSheets, dimension)),
      ...fromLog.map((sheet) => sheet.figures),
    ];
    // Locations come in the order of their sheets, so the stored ones are first.
    const readSets = async (locations: SetLocation[]): Promise<Buffer[]> => {
      const stored = locations.flatMap(({ sheet, from, to }) =>
        sheet < withSheets.length ? { head: withSheets[sheet]!, from, to } : [],
      );
      return [
        ...(await this.store.valueSets(stored, dimension)),
        ...locations
          .slice(stored.length)
          .map(({ sheet, from, to }) => fromLog[sheet - withSheets.length]!.sets.subarray(from, to)),
      ];
    };
    const [visitors] = await this.distinct([parts], 'visitors');
    return {
      ...(await topValues(figures, ranking, readSets)),
      totals: { visitors: visitors!, unattributed_revenue: countsOf(parts).unattributed_revenue },
    };
  }

  /** The size of each span's union. Where only one part has members, its set need not be read. */
  private async distinct(spans: Parts[], which: 'visitors' | 'converters'): Promise<number[]> {
    const filled = spans.map(({ stored, fromLog }) => ({
      heads: stored.filter((head) => head[which] > 0),
      counted: fromLog.map((bucket) => bucket[which]).filter(({ size }) => size > 0),
    }));
    const needed = filled.flatMap(({ heads, counted }) => (heads.length + counted.length > 1 ? heads : []));
    const sets = await this.store.sets(needed, which);
    return filled.map(({ heads, counted }) =>
      heads.length + counted.length > 1
        ? unionSize([...sets.splice(0, heads.length), ...counted.map(({ bytes }) => bytes)])
        : (heads[0]?.[which] ?? counted[0]?.size ?? 0),
    );
  }

  /** What is stored of each span. While the site changes its zone, only quarters can be trusted. */
  private async covers(spans: Span[]): Promise<Cover<Head>[]> {
    if (!(await rollupsFitZone(this.tx, this.query.site))) {
      const whole = { from: spans[0]!.from, to: spans.at(-1)!.to };
      return coverByQuarters(spans, await this.store.quartersWithin(whole));
    }
    const covers = spans.map((span) => cover(this.calendar, span));
    // The covers do not overlap, so a start names one bucket.
    const stored = await this.store.heads(covers.flatMap(({ buckets }) => buckets));
    const byStart = new Map(stored.map((bucket) => [bucket.from, bucket]));
    return covers.map(({ buckets, edges }) => ({
      buckets: buckets.flatMap(({ from }) => byStart.get(from) ?? []),
      edges,
    }));
  }

  /** Swaps each bucket that has no sheets for its finer ones, down to the quarters. */
  private async descend(buckets: Head[]): Promise<{ withSheets: Head[]; without: Span[] }> {
    const withSheets: Head[] = [];
    const without: Span[] = [];
    while (buckets.length > 0) {
      const finer: BucketKey[] = [];
      for (const bucket of buckets) {
        const grain = finerThan(bucket.grain);
        if (bucket.hasSheets) withSheets.push(bucket);
        else if (grain) finer.push(...cover(this.calendar, bucket, grain).buckets);
        else without.push(bucket);
      }
      buckets = await this.store.heads(finer);
    }
    return { withSheets, without };
  }

  /** Spans with only empty time between them make one read. */
  private joinAcrossGaps(spans: Span[], covered: Span[]): Span[] {
    const joined: Span[] = [];
    for (const span of joinSpans(spans)) {
      const last = joined.at(-1);
      if (last && !covered.some(({ from }) => from >= last.to && from < span.from)) last.to = span.to;
      else joined.push(span);
    }
    return joined;
  }

  private tally(span: Span, dimensions: NamedDimension[]): Promise<Tally> {
    const { site, goals } = this.query;
    return tally(this.tx, { site, matchGoals: new GoalMatcher(goals), span, dimensions, sheetsPer: 'span' });
  }
}
