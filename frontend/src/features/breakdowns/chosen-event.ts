import type { ReportQuery } from '../../common/reports/use-report';

/** A filter picks whole visits. This narrows properties to the event that the dashboard was last filtered by. */
export function ofChosenEvent({ filters }: Pick<ReportQuery, 'filters'>): { event_name?: string } {
  const name = filters.findLast(
    ({ dimension, operator, values }) =>
      dimension === 'event_name' && operator === 'is' && values.length === 1,
  )?.values[0];
  return name ? { event_name: name } : {};
}
