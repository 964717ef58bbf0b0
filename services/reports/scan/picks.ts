/**
 * The rows of the visits that a query's filters pick, for one statement.
 *
 * A row that cannot tell by its own columns looks up its slot in a string of bits, which an earlier statement has
 * left in a variable. That takes a fraction of the time of a join.
 */
import { scopeOf, type Dimension, type Filter } from '../../../shared/catalogue';
import { QUARTER, quarterOf, widened, type Span } from '../../time/span';
import { LONGEST_VISIT } from '../../visits/visit';
import type { Query } from '../query';
import { allOf, Conditions, IS_VIEW, isNegative } from './conditions';
import { isOnlyOnStays, type Facts } from './facts';
import type { Statement } from './scan';

/** `views` are events that already pass the `page` and `hostname` filters. */
type Picked = 'events' | 'views' | 'stays' | 'money';

const isOfViews = ({ dimension }: Filter): boolean => scopeOf(dimension) === 'pageview';
const isOfEvents = ({ dimension }: Filter): boolean => scopeOf(dimension) === 'event';
const isOfVisits = (filter: Filter): boolean => !isOfViews(filter) && !isOfEvents(filter);

/** Whether a filter looks inside visits, and so needs their events from just outside the range too. */
export const looksInsideVisits = ({ filters }: Query): boolean => !filters.every(isOfVisits);

export const hasDurationGoal = ({ goals, chosenGoals = [] }: Query): boolean =>
  [...goals, ...chosenGoals].some(({ type }) => type === 'duration');

const isIn = (variable: string): string => `get_bit(getvariable('${variable}')::BIT, slot) = 1`;

export class Picks {
  readonly conditions: Conditions;
  private readonly needs: Statement[] = [];

  constructor(
    private readonly query: Query,
    readonly facts: Facts,
  ) {
    this.conditions = new Conditions(query);
  }

  statement(sql: string): Statement {
    return { sql, values: this.conditions.values, needs: this.needs };
  }

  /** Whether such a row belongs to a picked visit. */
  holdFor(rows: Picked): string {
    const { filters } = this.query;
    if (filters.length === 0) return 'true';
    const isEvent = rows === 'events' || rows === 'views';
    const own = filters.filter(
      (filter) => isOfVisits(filter) && !(isEvent && isOnlyOnStays(filter.dimension)),
    );
    const ofStays = filters.filter((filter) => isOfVisits(filter) && !own.includes(filter));

    const picks = own.map((filter) => this.conditions.passes(filter));
    // Only a row in a visit has a value.
    if (!own.some(({ operator, values }) => operator === 'is' && !values.includes(null)))
      picks.push('visit IS NOT NULL');
    if (ofStays.length > 0) picks.push(this.hasStay(ofStays));
    if (rows !== 'views' && filters.some(isOfViews))
      picks.push(this.did('viewed', rows, (conditions) => conditions.isCountedView()));
    for (const [index, filter] of filters.entries()) {
      if (!isOfEvents(filter)) continue;
      const did = this.did(`did_${index}`, rows, (conditions) => conditions.matches(filter), filter);
      // "Event is not X" picks visits with no X. Nearly every visit has some other event.
      picks.push(isNegative(filter) ? `(${did}) IS NOT TRUE` : did);
    }
    return allOf(picks);
  }

  events(): string {
    return `(FROM ${this.facts.events(this.query.range)} WHERE ${this.holdFor('events')})`;
  }

  visits(): string {
    return `(FROM ${this.facts.visits(this.query.range)} WHERE ${this.holdFor('stays')})`;
  }

  /** In the site's currency. */
  money(): string {
    return `(FROM ${this.facts.money(this.query.range)}
      WHERE ${this.conditions.inCurrency()} AND ${this.holdFor('money')})`;
  }

  /**
   * The page views that count, as rows of `time`, `visitor`, `views`, `scroll_sum`, `scroll_count` and the
   * dimension. No row lies across two of `spans`. Stays stand for their page views wherever they can.
   */
  views(spans: Span[], dimension?: Dimension): string {
    const { range, filters } = this.query;
    const kept = ['time', 'visitor', ...(dimension ? [dimension] : [])].join();
    const singly = (span: Span): string => `
      SELECT ${kept}, 1 AS views, scroll_depth AS scroll_sum, (scroll_depth IS NOT NULL)::INTEGER AS scroll_count
      FROM ${this.facts.events(span, dimension && [dimension])}
      WHERE ${this.conditions.isCountedView()} AND ${this.holdFor('views')}`;

    const inner = { from: quarterOf(range.from + QUARTER - 1), to: quarterOf(range.to) };
    const needsEvents =
      filters.some(isOfViews) ||
      (dimension && scopeOf(dimension) === 'pageview') ||
      inner.from >= inner.to ||
      spans.slice(1).some(({ from }) => from % QUARTER !== 0);
    if (needsEvents) return `(${singly(range)})`;

    const summed = `SELECT ${kept}, views, scroll_sum, scroll_count FROM ${this.facts.stays(inner)}
      WHERE ${this.holdFor('stays')} AND views > 0`;
    const ends = [
      { from: range.from, to: inner.from },
      { from: inner.to, to: range.to },
    ].filter(({ from, to }) => from < to);
    return `(${[summed, ...ends.map(singly)].join(' UNION ALL ')})`;
  }

  private get around(): Span {
    return widened(this.query.range, LONGEST_VISIT);
  }

  private hasStay(filters: Filter[]): string {
    return this.set('stayed', (conditions) => {
      const passes = allOf(filters.map((filter) => conditions.passes(filter)));
      return `SELECT slot FROM ${this.facts.stays(this.around)} WHERE ${passes}`;
    });
  }

  /** Whether the row's visit has an event that passes. Money's visit may be long past, so it asks the touches. */
  private did(
    name: string,
    rows: Picked,
    passes: (conditions: Conditions) => string,
    filter?: Filter,
  ): string {
    const { facts, query, around } = this;
    if (rows === 'money') {
      return this.set(
        `${name}_earning`,
        (conditions) =>
          `SELECT slot FROM ${facts.touches(query.range)} WHERE ${passes(conditions.on('touches'))}`,
      );
    }
    const inSamePart = this.set(`${name}_here`, (conditions) => {
      const among = (table: string, rest: string): string => `SELECT slot FROM ${table} WHERE ${rest}`;
      if (filter?.dimension !== 'goal') return among(facts.events(around), passes(conditions));
      return [
        among(facts.events(around), `NOT ${IS_VIEW} AND ${passes(conditions)}`),
        among(facts.events(around), `${IS_VIEW} AND ${passes(conditions.on('views'))}`),
        ...(hasDurationGoal(query) ? [among(facts.visits(around), passes(conditions.on('visits')))] : []),
      ].join(' UNION ALL ');
    });
    const otherSlots = `SELECT slot FROM ${facts.overnight()}
      SEMI JOIN (FROM ${facts.overnight()} WHERE ${inSamePart}) USING (visitor, started_at)`;
    const here = `getvariable('${name}_here')::BIT`;
    this.needs.push({
      sql: `SET VARIABLE ${name} = (SELECT coalesce(${this.bits} | ${here}, ${here}) FROM (${otherSlots}))`,
      values: [],
    });
    return isIn(name);
  }

  /** Whether the row's slot is among those that `slots` selects. NULL stands for no. */
  private set(variable: string, slots: (conditions: Conditions) => string): string {
    const conditions = new Conditions(this.query);
    const sql = `SET VARIABLE ${variable} = (SELECT ${this.bits} FROM (${slots(conditions)}))`;
    this.needs.push({ sql, values: conditions.values });
    return isIn(variable);
  }

  private get bits(): string {
    return `bitstring_agg(slot, 0, ${this.facts.slots})`;
  }
}
