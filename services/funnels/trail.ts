/**
 * One visitor's marked facts in order, and the walk over them.
 *
 * Every entry starts an attempt of its own, since a later one may succeed where the first ran out of time. An
 * attempt takes each step at its first chance. A visitor counts by the earliest of their attempts that got furthest.
 */
import { FUNNEL_LIMITS, type FunnelDefinition } from '../../shared/funnels';
import { AFTER_EVENTS } from '../reports/scan/order';
import { DAY } from '../time/span';
import type { VisitorRows } from './visitor-rows';

/** The columns of the rows. A code is the rank times `MARKS`, plus the marks. A visit is named by its start. */
const [TIME, CODE, VISIT] = [0, 1, 2];
export const MARKS = 2 ** FUNNEL_LIMITS.mostSteps;

/** Up to here, an insertion sort is the quickest. */
const FEW_ROWS = 24;

/** It is used again for each visitor, so that a walk allocates nothing. */
export class Trail {
  /** The steps that the best attempt took. 0 if the visitor never entered. */
  depth = 0;
  /** When it took each. */
  readonly times: Float64Array;
  /** When the first attempt began. */
  enteredAt = 0;

  private entry = 0;
  private order: number[] = [];
  private length = 0;
  private readonly attempt: Float64Array;
  /** For each step, where its last search ended. No attempt takes a step before an earlier attempt does. */
  private readonly chances: Int32Array;
  private readonly windowMs: number;
  private readonly isOneVisit: boolean;
  private readonly isStrict: boolean;

  constructor(
    private readonly rows: VisitorRows,
    { steps, order, window }: FunnelDefinition,
  ) {
    this.times = new Float64Array(steps.length);
    this.attempt = new Float64Array(steps.length);
    this.chances = new Int32Array(steps.length);
    this.windowMs = typeof window === 'number' ? window * DAY : Infinity;
    this.isOneVisit = window === 'visit';
    this.isStrict = order === 'strict';
  }

  /** The visit in which the best attempt began, or NaN. The rows must have that column. */
  get visit(): number {
    return this.rows.cell(this.entry, VISIT);
  }

  /** The visitor's group has to be open in the rows. */
  walk(visitor: number): void {
    this.depth = 0;
    if (!this.gather(visitor)) return;
    const { times, attempt, chances } = this;
    for (let step = 0; step < chances.length; step++) chances[step] = 0;
    for (let start = 0; start < this.length && this.depth < times.length; start++) {
      if ((this.codeAt(start) & 1) === 0) continue;
      const depth = this.tryFrom(start);
      if (depth <= this.depth) continue;
      if (this.depth === 0) this.enteredAt = attempt[0]!;
      this.depth = depth;
      this.entry = this.order[start]!;
      for (let step = 0; step < depth; step++) times[step] = attempt[step]!;
    }
  }

  /** Gives the number of steps taken, and leaves their times in `attempt`. */
  private tryFrom(start: number): number {
    const { rows, order, length, attempt, chances } = this;
    attempt[0] = rows.cell(order[start]!, TIME);
    let step = 1;
    let at = start;
    for (; step < attempt.length; step++) {
      let next = Math.max(chances[step]!, at + 1);
      while (next < length && (this.codeAt(next) & (1 << step)) === 0) next++;
      chances[step] = next;
      if (next === length) break;
      attempt[step] = rows.cell(order[next]!, TIME);
      if (attempt[step]! - attempt[0] > this.windowMs) break;
      // NaN, which is no visit, differs from itself too.
      if (this.isOneVisit && rows.cell(order[next]!, VISIT) !== rows.cell(order[start]!, VISIT)) break;
      if (this.isStrict && this.hasEventBetween(at, next)) break;
      at = next;
    }
    return step;
  }

  private hasEventBetween(from: number, to: number): boolean {
    for (let at = from + 1; at < to; at++) if (this.codeAt(at) < AFTER_EVENTS * MARKS) return true;
    return false;
  }

  private codeAt(at: number): number {
    return this.rows.cell(this.order[at]!, CODE);
  }

  /** Puts the visitor's rows in order, if one of them is an entry. */
  private gather(visitor: number): boolean {
    const { rows, order } = this;
    let length = 0;
    let marks = 0;
    for (let row = rows.startOf(visitor), end = rows.endOf(visitor); row < end; row++) {
      order[length++] = row;
      marks |= rows.cell(row, CODE);
    }
    this.length = length;
    if ((marks & 1) === 0) return false;

    if (length > FEW_ROWS) this.order = order.slice(0, length).sort((a, b) => this.compare(a, b));
    else this.sortFew();
    return true;
  }

  private sortFew(): void {
    const { order, length } = this;
    for (let end = 1; end < length; end++) {
      const row = order[end]!;
      let at = end;
      for (; at > 0 && this.compare(order[at - 1]!, row) > 0; at--) order[at] = order[at - 1]!;
      order[at] = row;
    }
  }

  private compare(a: number, b: number): number {
    const { rows } = this;
    return rows.cell(a, TIME) - rows.cell(b, TIME) || rows.cell(a, CODE) - rows.cell(b, CODE);
  }
}
