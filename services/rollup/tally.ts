/** Reads a span from the log and counts it. Every rollup, and every partial bucket of a report, starts here. */
import type { NamedDimension } from '../../shared/catalogue';
import type { Transaction } from '../database/database';
import { factQueries, type FactScope, type Hit, type Money, type Touch } from '../facts/fact-queries';
import type { GoalMatch, GoalMatcher } from '../goals/goal-matcher';
import { PAGEVIEW } from '../log/tables';
import type { Site } from '../sites/site';
import { overlap, QUARTER, quarterOf, type Span } from '../time/span';
import { byVisitor, type Visit } from '../visits/visit';
import { sumCounts, type Bucket, type Counts } from './bucket';
import type { Sheet } from './sheet';
import { SheetTally } from './sheet-tally';
import { visitorSet } from './visitor-set';

export interface TallyRequest extends FactScope {
  site: Site;
  matchGoals: GoalMatcher;
  span: Span;
  dimensions: readonly NamedDimension[];
  /** Sheets for each quarter, or one lot for the whole span. */
  sheetsPer: 'quarter' | 'span';
}

export interface Tally {
  /** Only those in which something happened. */
  quarters: Bucket[];
  /** By the start of their quarter, or of the span. */
  sheets: Map<number, Map<NamedDimension, Sheet>>;
}

const HIT_COLUMNS = 'at, visitor, scroll_depth, name, page, hostname, properties';

interface QuarterDraft {
  counts: Counts;
  visitors: number[];
  converters: number[];
}

class Counter {
  private readonly quarters = new Map<number, QuarterDraft>();
  private readonly sheets = new Map<number, SheetTally>();
  private readonly touches = new Map<Visit, Touch[]>();
  private readonly visitsOf: Map<number, Visit[]>;

  constructor(
    private readonly request: TallyRequest,
    visits: Visit[],
  ) {
    this.visitsOf = byVisitor(visits);
    for (const visit of visits) {
      const { started_at, ended_at, events } = visit;
      if (started_at < request.span.from || started_at >= request.span.to) continue;
      const { counts } = this.quarter(started_at);
      counts.visits++;
      counts.visit_ms += ended_at - started_at;
      if (events === 1) counts.bounces++;
      this.addMatch(request.matchGoals.ofVisit(visit), visit.visitor, started_at, false);
    }
  }

  addHit(hit: Hit): void {
    const { counts, visitors } = this.quarter(hit.at);
    counts.events++;
    if (hit.name === PAGEVIEW) {
      counts.pageviews++;
      visitors.push(hit.visitor);
    }
    if (hit.scroll_depth !== null) {
      counts.scroll_sum += hit.scroll_depth;
      counts.scroll_count++;
    }
    this.addMatch(this.request.matchGoals.ofEvent(hit), hit.visitor, hit.at, hit.name === PAGEVIEW);
    this.sheetTally(hit.at).addHit(hit, this.visitAt(hit.visitor, hit.at));
  }

  addTouch(touch: Touch): void {
    const visit = this.visitAt(touch.visitor, touch.started_at);
    if (!visit) return;
    if (!this.touches.has(visit)) this.touches.set(visit, []);
    this.touches.get(visit)!.push(touch);
  }

  addMoney({ at, amount, visitor, started_at }: Money): void {
    const { counts } = this.quarter(at);
    counts.revenue += amount;
    const visit = visitor === null ? undefined : this.visitAt(visitor, started_at!);
    if (visit) this.sheetTally(at).addMoney(amount, visit);
    else counts.unattributed_revenue += amount;
  }

  finish(): Tally {
    return {
      quarters: Array.from(this.quarters, ([from, { counts, visitors, converters }]) => ({
        ...overlap({ from, to: from + QUARTER }, this.request.span),
        counts,
        visitors: visitorSet(visitors),
        converters: visitorSet(converters),
      })),
      sheets: new Map(Array.from(this.sheets, ([from, tally]) => [from, tally.finish(this.touches)])),
    };
  }

  private addMatch({ goals, converts }: GoalMatch, visitor: number, at: number, isView: boolean): void {
    if (goals.size > 0) this.sheetTally(at).addGoals(goals, visitor, isView);
    if (!converts) return;
    const { counts, converters } = this.quarter(at);
    counts.conversions++;
    converters.push(visitor);
  }

  private visitAt(visitor: number, at: number): Visit | undefined {
    return this.visitsOf.get(visitor)?.find(({ started_at, ended_at }) => started_at <= at && at <= ended_at);
  }

  private quarter(at: number): QuarterDraft {
    let draft = this.quarters.get(quarterOf(at));
    if (!draft)
      this.quarters.set(quarterOf(at), (draft = { counts: sumCounts([]), visitors: [], converters: [] }));
    return draft;
  }

  private sheetTally(at: number): SheetTally {
    const { sheetsPer, span, dimensions, matchGoals } = this.request;
    const from = sheetsPer === 'quarter' ? quarterOf(at) : span.from;
    let tally = this.sheets.get(from);
    if (!tally) this.sheets.set(from, (tally = new SheetTally(dimensions, matchGoals)));
    return tally;
  }
}

export async function tally(tx: Transaction, request: TallyRequest): Promise<Tally> {
  const { site, span, dimensions } = request;
  const queries = factQueries(site.id, span, request);
  const counter = new Counter(request, await tx.query<Visit>(queries.visits));
  await tx.each<Hit>(`SELECT ${HIT_COLUMNS} FROM (${queries.hits}) hits`, (hit) => counter.addHit(hit));

  // Money with no exchange rate stays in `credits`, and in no figure.
  const money = (await tx.query<Money>(queries.money)).filter(({ currency }) => currency === site.currency);
  for (const each of money) counter.addMoney(each);
  if (money.length > 0 && dimensions.length > 0) {
    await tx.each<Touch>(queries.touches, (touch) => counter.addTouch(touch));
  }
  return counter.finish();
}
