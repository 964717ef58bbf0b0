/** A whole breakdown, a stretch at a time. */
import type { Breakdown, BreakdownRow, BreakdownSort } from '../../../../shared/api/reports';
import { isPropertyDimension, type Dimension } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { isCoded, valueLabel } from '../../common/dimensions/value-label';
import {
  useReport,
  type Report,
  type ReportContext,
  type ReportQuery,
} from '../../common/reports/use-report';
import { ofChosenEvent } from './chosen-event';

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
  dimension: Dimension,
  { search, sort, order }: Listing,
): BreakdownRow[] {
  const name = (row: BreakdownRow): string => valueLabel(dimension, row.value);
  const found = rows.filter((row) =>
    `${name(row)} ${row.value ?? ''}`.toLowerCase().includes(search.toLowerCase()),
  );
  const direction = order === 'asc' ? 1 : -1;
  return sort === 'value' ? found.sort((a, b) => direction * name(a).localeCompare(name(b), 'en')) : found;
}

export async function loadDetails(
  { ask, filters }: ReportContext,
  dimension: Dimension,
  listing: Listing,
  { offset, limit }: { offset: number; limit: number },
): Promise<DetailsPage> {
  const { search, sort, order } = listing;
  const common = {
    dimension,
    sort,
    order,
    ...(isPropertyDimension(dimension) && ofChosenEvent({ filters })),
  };

  if (isCoded(dimension) && (search || sort === 'value')) {
    const all = await ask<Breakdown>('breakdown', { ...common, limit: LIMITS.breakdownRows });
    const rows = byName(all.rows, dimension, listing);
    return { ...all, rows: rows.slice(offset, offset + limit), total_rows: rows.length, offset };
  }
  const params = {
    ...common,
    limit,
    offset,
    ...(search && { search, null_label: valueLabel(dimension, null) }),
  };
  return { ...(await ask<Breakdown>('breakdown', params)), offset };
}

export const useDetails = (query: ReportQuery, dimension: Dimension, listing: Listing): Report<DetailsPage> =>
  useReport(query, ['details', dimension, listing], (context) =>
    loadDetails(context, dimension, listing, { offset: (listing.page - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
  );
