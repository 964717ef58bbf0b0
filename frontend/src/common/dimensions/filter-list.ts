/** Reads, compares and extends lists of filters. */
import {
  FILTER_OPERATORS,
  isDimension,
  scopeOf,
  type Dimension,
  type Filter,
} from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';

function readFilter(given: unknown): Filter | null {
  const { dimension, operator: named, values: listed } = Object(given) as Record<string, unknown>;
  const operator = FILTER_OPERATORS.find((each) => each === named);
  if (typeof dimension !== 'string' || !isDimension(dimension) || !operator) return null;
  const values: unknown[] = Array.isArray(listed) ? listed : [listed];
  const isPlain = (value: unknown): boolean =>
    value === null || ['string', 'number', 'boolean'].includes(typeof value);
  if (values.length === 0 || values.length > LIMITS.filterValues || !values.every(isPlain)) return null;
  return {
    dimension,
    operator,
    values: [...new Set(values.map((value) => (value === null ? null : String(value))))],
  };
}

/** Equal for filters that mean the same. */
export const filterKey = ({ dimension, operator, values }: Filter): string =>
  JSON.stringify([dimension, operator, values.map((value) => JSON.stringify(value)).sort()]);

export const sameFilters = (a: Filter[], b: Filter[]): boolean =>
  a.map(filterKey).sort().join() === b.map(filterKey).sort().join();

export const distinctFilters = (filters: Filter[]): Filter[] => [
  ...new Map(filters.map((filter) => [filterKey(filter), filter])).values(),
];

/** Takes what it can from text that anyone may have edited. `damaged` says that something was left out. */
export function readFilters(text: string | null): { filters: Filter[]; damaged: boolean } {
  let given: unknown;
  try {
    given = JSON.parse(text?.trim() || '[]');
  } catch {
    return { filters: [], damaged: true };
  }
  const read = (Array.isArray(given) ? given : [given]).map(readFilter);
  const filters = distinctFilters(read.filter((filter) => filter !== null));
  return {
    filters: filters.slice(0, LIMITS.filters),
    damaged: read.includes(null) || filters.length > LIMITS.filters,
  };
}

/** A visit has one country, so a clicked one replaces those chosen before. It may have many events, so those add up. */
export function narrowedTo(filters: Filter[], dimension: Dimension, value: string | null): Filter[] {
  const isReplaced = (filter: Filter): boolean =>
    filter.dimension === dimension && filter.operator === 'is' && scopeOf(dimension) !== 'event';
  return distinctFilters([
    ...filters.filter((filter) => !isReplaced(filter)),
    { dimension, operator: 'is', values: [value] },
  ]);
}
