/** Counts the facts of one bucket into a sheet for each dimension. */
import { DIMENSIONS, type NamedDimension, type VisitDimension } from '../../shared/catalogue';
import type { Hit, Touch } from '../facts/fact-queries';
import type { GoalMatcher } from '../goals/goal-rules';
import { PAGEVIEW } from '../log/tables';
import type { Visit } from '../visits/visit';
import { SheetDraft, type Sheet } from './sheet';
import { visitorSet } from './visitor-set';

type ActionDimension = Exclude<NamedDimension, VisitDimension>;

const isOfAction = (dimension: NamedDimension): dimension is ActionDimension =>
  DIMENSIONS[dimension].scope === 'pageview' || DIMENSIONS[dimension].scope === 'event';

export class SheetTally {
  private readonly ofVisit: [VisitDimension, SheetDraft<number>][] = [];
  private readonly ofAction: [ActionDimension, SheetDraft<number>][] = [];
  // Gathered first, so that the many visit dimensions are counted once a visit, and not once a page view.
  private readonly views = new Map<Visit, number>();
  private readonly earned = new Map<Visit, number>();

  constructor(
    dimensions: readonly NamedDimension[],
    private readonly matchGoals: GoalMatcher,
  ) {
    for (const dimension of dimensions) {
      if (isOfAction(dimension)) this.ofAction.push([dimension, new SheetDraft(visitorSet)]);
      else this.ofVisit.push([dimension, new SheetDraft(visitorSet)]);
    }
  }

  addHit(hit: Hit, visit: Visit | undefined): void {
    const isView = hit.name === PAGEVIEW;
    if (isView && visit) this.views.set(visit, (this.views.get(visit) ?? 0) + 1);
    for (const [dimension, draft] of this.ofAction) {
      for (const value of this.valuesOf(dimension, hit)) {
        const line = draft.line(value);
        line.members.push(hit.visitor);
        if (isView) line.pageviews++;
        if (DIMENSIONS[dimension].scope === 'event') line.events++;
      }
    }
  }

  addMoney(amount: number, visit: Visit): void {
    this.earned.set(visit, (this.earned.get(visit) ?? 0) + amount);
  }

  finish(touches: Map<Visit, Touch[]>): Map<NamedDimension, Sheet> {
    // Money counts once for each distinct value in the visit that earned it.
    for (const [visit, amount] of this.earned) {
      for (const [dimension, draft] of this.ofVisit) draft.line(visit[dimension]).revenue += amount;
      for (const [dimension, draft] of this.ofAction) {
        const values = new Set(touches.get(visit)?.flatMap((touch) => this.valuesOf(dimension, touch)));
        for (const value of values) draft.line(value).revenue += amount;
      }
    }
    for (const [dimension, draft] of this.ofVisit) {
      for (const [visit, pageviews] of this.views) {
        const line = draft.line(visit[dimension]);
        line.members.push(visit.visitor);
        line.pageviews += pageviews;
      }
    }
    return new Map(
      [...this.ofVisit, ...this.ofAction].map(([dimension, draft]) => [dimension, draft.finish()]),
    );
  }

  private valuesOf(dimension: ActionDimension, action: Hit | Touch): string[] {
    switch (dimension) {
      case 'page':
      case 'hostname':
        return action.name === PAGEVIEW ? [action[dimension]] : [];
      case 'event_name':
        return [action.name];
      case 'goal':
        return this.matchGoals(action.name, action.page).goals;
    }
  }
}
