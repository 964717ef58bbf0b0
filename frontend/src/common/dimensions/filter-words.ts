/** A filter in words. */
import { FILTER_OPERATORS, type Filter, type FilterOperator } from '../../../../shared/catalogue';
import { dimensionLabel, valueLabel } from './value-label';

export const OPERATOR_LABELS: Record<FilterOperator, string> = {
  is: 'is',
  is_not: 'is not',
  contains: 'contains',
  does_not_contain: 'does not contain',
  regex: 'matches pattern',
};

export const OPERATOR_OPTIONS = FILTER_OPERATORS.map((value) => ({ value, label: OPERATOR_LABELS[value] }));

/** Whether the operator compares whole values, and not parts of them. */
export const isExact = (operator: FilterOperator): boolean => operator === 'is' || operator === 'is_not';

export const valueWords = ({ dimension, operator, values }: Filter): string =>
  values
    .map((value) => (isExact(operator) || value === null ? valueLabel(dimension, value) : value))
    .join(' or ');

export const filterWords = (filter: Filter): string =>
  `${dimensionLabel(filter.dimension)} ${OPERATOR_LABELS[filter.operator]} ${valueWords(filter)}`;
