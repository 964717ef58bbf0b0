/** Counts the facts of one bucket into a sheet for each dimension. */
import { DIMENSIONS, type NamedDimension, type VisitDimension } from '../../shared/catalogue';
import type { Hit, Touch } from '../facts/fact-queries';
import type { GoalMatch, GoalMatcher } from '../goals/goal-matcher';
import { PAGEVIEW } from '../log/tables';
import type { Visit } from '../visits/visit';
import { SheetDraft, type Sheet } from './sheet';
import { visitorSet } from './visitor-set';

type ActionDimension = Exclude<NamedDimension, VisitDimension | 'goal'>;

const isOfAction = (dimension: Exclude<NamedDimension, 'goal'>): dimension is ActionDimension =>
  DIMENSIONS[dimension].scope === 'pageview' || DIMENSIONS[dimension].scope === 'event';

export class SheetTally {
  private readonly ofVisit: [VisitDimension, SheetDraft<number>][] = [];
  private readonly ofAction: [ActionDimension, SheetDraft<number>][] = [];
  private readonly ofGoal: SheetDraft<number> | undefined;
  // Gathered first, so that the many visit dimensions are counted once a visit, and not once a page view.
  private readonly views = new Map<Visit, number>();
  private readonly earned = new Map<Visit, number>();

  constructor(
    dimensions: readonly NamedDimension[],
    private readonly matchGoals: GoalMatcher,
  ) {
    for (const dimension of dimensions) {
      if (dimension === 'goal') this.ofGoal = new SheetDraft(visitorSet);
      else if (isOfAction(dimension)) this.ofAction.push([dimension, new SheetDraft(visitorSet)]);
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

  addGoals(goals: GoalMatch['goals'], visitor: number, isView: boolean): void {
    if (!this.ofGoal) return;
    for (const [name, worth] of goals) {
      const line = this.ofGoal.line(name);
      line.members.push(visitor);
      line.events++;
      line.worth += worth;
      if (isView) line.pageviews++;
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
      if (!this.ofGoal) continue;
      const matches = [
        this.matchGoals.ofVisit(visit),
        ...(touches.get(visit) ?? []).map((touch) => this.matchGoals.ofEvent(touch)),
      ];
      for (const name of new Set(matches.flatMap(({ goals }) => [...goals.keys()])))
        this.ofGoal.line(name).revenue += amount;
    }
    for (const [dimension, draft] of this.ofVisit) {
      for (const [visit, pageviews] of this.views) {
        const line = draft.line(visit[dimension]);
        line.members.push(visit.visitor);
        line.pageviews += pageviews;
      }
    }
    const drafts: [NamedDimension, SheetDraft<number>][] = [...this.ofVisit, ...this.ofAction];
    if (this.ofGoal) drafts.push(['goal', this.ofGoal]);
    return new Map(drafts.map(([dimension, draft]) => [dimension, draft.finish()]));
  }

  private valuesOf(dimension: ActionDimension, action: Hit | Touch): string[] {
    switch (dimension) {
      case 'page':
      case 'hostname':
        return action.name === PAGEVIEW ? [action[dimension]] : [];
      case 'event_name':
        return [action.name];
    }
  }
}
