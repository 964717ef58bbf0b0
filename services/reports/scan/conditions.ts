/** Filters and goals as DuckDB conditions on the facts. Callers' text is always bound, never written in. */
import {
  DIMENSIONS,
  isPropertyDimension,
  PROPERTY_PREFIX,
  scopeOf,
  type Dimension,
  type Filter,
  type FilterOperator,
} from '../../../shared/catalogue';
import { pageCondition, type Condition } from '../../goals/condition';
import { CONVERSION, CSS_CLICK, MOST_WORTH, WORTH_UNITS, type GoalRule } from '../../goals/goal-rules';
import { PAGEVIEW } from '../../log/tables';
import { foldedSql } from '../case-folding';
import type { Query } from '../query';

/** What the conditions are tried on. `views` are events that are known to be page views. */
export type Rows = 'events' | 'views' | 'visits' | 'touches';

export const IS_VIEW = `name = '${PAGEVIEW}'`;

export const anyOf = (conditions: string[]): string => `(${conditions.join(' OR ') || 'false'})`;
export const allOf = (conditions: string[]): string => `(${conditions.join(' AND ') || 'true'})`;

const AFFIRMED: Partial<Record<FilterOperator, FilterOperator>> = {
  is_not: 'is',
  does_not_contain: 'contains',
};
export const isNegative = ({ operator }: Filter): boolean => operator in AFFIRMED;

/** Builds the conditions of one statement, and collects its bound values. */
export class Conditions {
  constructor(
    private readonly query: Query,
    readonly values: string[] = [],
    private readonly rows: Rows = 'events',
  ) {}

  /** Conditions of the same statement, for other rows. */
  on(rows: Rows): Conditions {
    return new Conditions(this.query, this.values, rows);
  }

  /** Conditions of the same statement, to which only these goals exist. */
  withGoals(goals: GoalRule[]): Conditions {
    return new Conditions({ ...this.query, goals }, this.values, this.rows);
  }

  bind(value: string): string {
    return `$${this.values.push(value)}::VARCHAR`;
  }

  /** A row's value of a dimension other than `goal`. */
  valueOf(dimension: Dimension): string {
    if (isPropertyDimension(dimension))
      return this.property('json_extract_string', dimension.slice(PROPERTY_PREFIX.length));
    return dimension === 'event_name' ? this.name() : dimension;
  }

  /** A list with a `value` (the name) and a `worth` for each goal that the row meets, and NULL for the others. */
  goalsMet(): string {
    const { goals } = this.query;
    const cases = [...new Set(goals.map(({ name }) => name))].map((name) => {
      const whens = goals
        .filter((goal) => goal.name === name)
        .map(
          (goal) => `WHEN ${this.meets(goal)} THEN {value: ${this.bind(name)}, worth: ${this.worth(goal)}}`,
        );
      return `CASE ${whens.join(' ')} END`;
    });
    return `[${cases.join()}]::STRUCT(value VARCHAR, worth BIGINT)[]`;
  }

  converts(): string {
    const { goals, chosenGoals } = this.query;
    if (chosenGoals) return anyOf(chosenGoals.map((goal) => this.meets(goal)));
    const counting = goals.filter((goal) => goal.countsAsConversion);
    return anyOf([`${this.name()} = '${CONVERSION}'`, ...counting.map((goal) => this.meets(goal))]);
  }

  /** Whether an event or touch is a page view that passes the `page` and `hostname` filters. */
  isCountedView(): string {
    const ofViews = this.query.filters.filter(({ dimension }) => scopeOf(dimension) === 'pageview');
    return allOf([IS_VIEW, ...ofViews.map((filter) => this.passes(filter))]);
  }

  inCurrency(): string {
    return `currency = ${this.bind(this.query.site.currency)}`;
  }

  /** Whether the row has the value, which may be missing. */
  has(subject: string, value: string | null): string {
    return value === null ? `${subject} IS NULL` : `${subject} = ${this.bind(value)}`;
  }

  isView(): string {
    return `${this.name()} = '${PAGEVIEW}'`;
  }

  /** Whether the row passes. A missing value passes `is_not` and `does_not_contain`. */
  passes(filter: Filter): string {
    return isNegative(filter) ? `(${this.matches(filter)} IS NOT TRUE)` : this.matches(filter);
  }

  /** Whether the row has one of the filter's values, with any "not" left out. */
  matches(filter: Filter): string {
    const { dimension, values } = filter;
    const operator = AFFIRMED[filter.operator] ?? filter.operator;
    if (dimension === 'goal') return this.matchesGoal(operator, values);
    const isMissable = scopeOf(dimension) !== 'event';
    return anyOf(
      values.map((value) => {
        if (value !== null) return this.matchesValue(this.valueOf(dimension), dimension, operator, value);
        return isMissable ? `${this.valueOf(dimension)} IS NULL` : 'false';
      }),
    );
  }

  /** As a constant, it leaves DuckDB a condition on the page alone, by which whole row groups are skipped. */
  private name(): string {
    return this.rows === 'views' ? `'${PAGEVIEW}'` : 'name';
  }

  /** A goal is named by its id or its name. */
  private matchesGoal(operator: FilterOperator, values: Filter['values']): string {
    const named = (goal: GoalRule): string[] =>
      values.flatMap((value) => {
        if (value === null) return [];
        return value === goal.id ? 'true' : this.matchesValue(this.bind(goal.name), 'goal', operator, value);
      });
    return anyOf(this.query.goals.map((goal) => allOf([anyOf(named(goal)), this.meets(goal)])));
  }

  /** In filters, unlike goals, `contains` ignores case. */
  private matchesValue(
    subject: string,
    dimension: Dimension,
    operator: FilterOperator,
    typed: string,
  ): string {
    const form = isPropertyDimension(dimension) ? undefined : DIMENSIONS[dimension].form;
    let value = typed;
    if (operator === 'is' && form === 'lower') value = typed.toLowerCase();
    if (operator === 'is' && form === 'upper') value = typed.toUpperCase();
    const condition =
      form === 'path'
        ? pageCondition(operator, typed, this.query.site.hashRouting, this.query.site.keptParameters)
        : { operator, value };
    return this.test(subject, condition, operator === 'contains');
  }

  /** The twin of `GoalMatcher`. */
  private meets(goal: GoalRule): string {
    switch (goal.type) {
      case 'event_name':
        return this.test(this.name(), goal.condition);
      case 'page_url':
        return allOf([this.isView(), this.test('page', goal.condition)]);
      case 'revenue':
        return allOf([this.test(this.name(), goal.condition), `${this.number('revenue')} IS NOT NULL`]);
      case 'css_click':
        return allOf([
          `${this.name()} = '${CSS_CLICK}'`,
          `${this.valueOf('property:selector')} = ${this.bind(goal.selector)}`,
        ]);
      case 'duration':
        return this.rows === 'visits' || this.rows === 'touches' ? `length >= ${goal.minMs}` : 'false';
    }
  }

  private worth({ type, valueProperty, currency }: GoalRule): string {
    if (type === 'duration') return '0';
    const value = this.number(valueProperty);
    const isOwnCurrency = `upper(coalesce(${this.valueOf('property:currency')}, '')) IN ('', ${this.bind(currency)})`;
    return `CASE WHEN abs(${value}) <= ${MOST_WORTH} AND ${isOwnCurrency}
      THEN floor(${value} * ${WORTH_UNITS} + 0.5)::BIGINT ELSE 0 END`;
  }

  /** NULL unless the property is a JSON number: text keeps its quotes, and so fails the cast. */
  private number(name: string): string {
    return `try_cast(${this.property('json_extract', name)}::VARCHAR AS DOUBLE)`;
  }

  private property(extract: string, name: string): string {
    return `${extract}(properties, ${this.bind(`/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`)})`;
  }

  /** The twin of `compileCondition`. */
  private test(subject: string, { operator, value, withSlash }: Condition, ignoreCase = false): string {
    const fold = (sql: string): string => (ignoreCase ? foldedSql(sql) : sql);
    const text = fold(withSlash ? `(rtrim(${subject}, '/') || '/')` : subject);
    if (operator === 'is_blank') return `${text} = ''`;
    if (operator === 'is_not_blank') return `${text} <> ''`;
    const operand = fold(this.bind(value));
    return {
      is: `${text} = ${operand}`,
      is_not: `${text} <> ${operand}`,
      contains: `contains(${text}, ${operand})`,
      does_not_contain: `NOT contains(${text}, ${operand})`,
      starts_with: `starts_with(${text}, ${operand})`,
      does_not_start_with: `NOT starts_with(${text}, ${operand})`,
      ends_with: `ends_with(${text}, ${operand})`,
      regex: `regexp_matches(${text}, ${operand})`,
    }[operator];
  }
}
