/** The dashboard's filters. They live in the URL, so Back and shared links work. */
import { useMemo } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Filter } from '../../../../shared/catalogue';

function readFilters(text: string | null): Filter[] {
  try {
    const filters: unknown = JSON.parse(text ?? '[]');
    return Array.isArray(filters) ? (filters as Filter[]) : [];
  } catch {
    return [];
  }
}

export function useFilters(): [Filter[], (filters: Filter[]) => void] {
  const [params, setParams] = useSearchParams();
  const text = params.get('filters');
  return [
    useMemo(() => readFilters(text), [text]),
    (filters) => {
      const next = new URLSearchParams(params);
      if (filters.length > 0) next.set('filters', JSON.stringify(filters));
      else next.delete('filters');
      setParams(next);
    },
  ];
}
