/** Filters and goals as DuckDB conditions on the wide facts. Callers' text is always bound, never written in. */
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
import { CONVERSION, type GoalRule } from '../../goals/goal-rules';
import { PAGEVIEW } from '../../log/tables';
import { foldedSql } from '../case-folding';
import type { Query } from '../query';

export const IS_VIEW = `name = '${PAGEVIEW}'`;

const anyOf = (conditions: string[]): string => `(${conditions.join(' OR ') || 'false'})`;
export const allOf = (conditions: string[]): string => `(${conditions.join(' AND ') || 'true'})`;

const AFFIRMED: Partial<Record<FilterOperator, FilterOperator>> = {
  is_not: 'is',
  does_not_contain: 'contains',
};
export const isNegative = ({ operator }: Filter): boolean => operator in AFFIRMED;

/** Builds the conditions of one statement, and collects its bound values. */
export class Conditions {
  readonly values: string[] = [];

  constructor(private readonly query: Query) {}

  bind(value: string): string {
    return `$${this.values.push(value)}::VARCHAR`;
  }

  /** A row's value of a dimension. A row may meet several goals, so `goal` is a list. */
  valueOf(dimension: Dimension): string {
    if (isPropertyDimension(dimension)) {
      const pointer = `/${dimension.slice(PROPERTY_PREFIX.length).replaceAll('~', '~0').replaceAll('/', '~1')}`;
      return `json_extract_string(properties, ${this.bind(pointer)})`;
    }
    if (dimension !== 'goal') return dimension === 'event_name' ? 'name' : dimension;
    const met = this.query.goals.map(
      (goal) => `CASE WHEN ${this.meets(goal)} THEN ${this.bind(goal.name)} END`,
    );
    return `list_distinct([${met.join()}]::VARCHAR[])`;
  }

  converts(): string {
    const { goals, chosenGoals } = this.query;
    if (chosenGoals) return anyOf(chosenGoals.map((goal) => this.meets(goal)));
    const counting = goals.filter((goal) => goal.countsAsConversion);
    return anyOf([`name = '${CONVERSION}'`, ...counting.map((goal) => this.meets(goal))]);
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
    const condition = form === 'path' ? pageCondition(operator, typed) : { operator, value };
    return this.test(subject, condition, operator === 'contains');
  }

  private meets({ subject, condition }: GoalRule): string {
    return subject === 'page' ? allOf([IS_VIEW, this.test('page', condition)]) : this.test('name', condition);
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
