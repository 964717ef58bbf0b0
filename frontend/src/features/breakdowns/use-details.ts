/** One page of a whole breakdown. */
import type { Breakdown, BreakdownRow, BreakdownSort } from '../../../../shared/api/reports';
import type { NamedDimension } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { useReport, type Report, type ReportQuery } from '../../common/reports/use-report';
import { isCoded, valueLabel } from './value-label';

export const PAGE_SIZE = 20;

export interface Listing {
  search: string;
  sort: BreakdownSort;
  order: 'asc' | 'desc';
  page: number;
}

export type DetailsPage = Breakdown & { offset: number };

/** Searches and sorts by the names on the screen: "Germany", where the server knows only "DE". */
function byName(
  rows: BreakdownRow[],
  dimension: NamedDimension,
  { search, sort, order }: Listing,
): BreakdownRow[] {
  const name = (row: BreakdownRow): string => valueLabel(dimension, row.value);
  const found = rows.filter((row) =>
    `${name(row)} ${row.value ?? ''}`.toLowerCase().includes(search.toLowerCase()),
  );
  const direction = order === 'asc' ? 1 : -1;
  return sort === 'value' ? found.sort((a, b) => direction * name(a).localeCompare(name(b), 'en')) : found;
}

export function useDetails(
  query: ReportQuery,
  dimension: NamedDimension,
  listing: Listing,
): Report<DetailsPage> {
  return useReport(query, ['details', dimension, listing], async ({ ask }) => {
    const { search, sort, order, page } = listing;
    const offset = (page - 1) * PAGE_SIZE;
    const common = { dimension, sort, order };

    if (isCoded(dimension) && (search || sort === 'value')) {
      const all = await ask<Breakdown>('breakdown', { ...common, limit: LIMITS.breakdownRows });
      const rows = byName(all.rows, dimension, listing);
      return { ...all, rows: rows.slice(offset, offset + PAGE_SIZE), total_rows: rows.length, offset };
    }
    const params = { ...common, limit: PAGE_SIZE, offset, ...(search && { search }) };
    return { ...(await ask<Breakdown>('breakdown', params)), offset };
  });
}
