/** The dashboard's filters. They live in the URL, so Back and shared links work. */
import { useMemo } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Filter } from '../../../../shared/catalogue';
import { LIMITS } from '../../../../shared/limits';
import { distinctFilters, readFilters, sameFilters } from '../dimensions/filter-list';
import { useToast } from '../ui/use-toast';

/** Common proxies refuse a request line of 8 KB, and the page could then not be reloaded. */
const LONGEST_QUERY = 7500;

/** `damaged`: the URL holds filters that could not be read, and so do not apply. */
export function useFilters(): [filters: Filter[], setFilters: (filters: Filter[]) => void, damaged: boolean] {
  const [params, setParams] = useSearchParams();
  const toast = useToast();
  const text = params.get('filters');
  const { filters, damaged } = useMemo(() => readFilters(text), [text]);

  function setFilters(wanted: Filter[]): void {
    const list = distinctFilters(wanted);
    // Or Back would seem to do nothing.
    if (!damaged && sameFilters(list, filters)) return;
    const next = new URLSearchParams(params);
    if (list.length > 0) next.set('filters', JSON.stringify(list));
    else next.delete('filters');

    if (list.length > LIMITS.filters)
      toast('error', 'Too many filters', `At most ${LIMITS.filters} apply at once.`);
    else if (`${next}`.length > Math.max(LONGEST_QUERY, `${params}`.length))
      toast(
        'error',
        'The filters are too long for a link',
        'Use fewer values, or "contains" with a part of one.',
      );
    else setParams(next);
  }

  return [filters, setFilters, damaged];
}
