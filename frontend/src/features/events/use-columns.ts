/** The chosen columns, which this browser remembers. One always stays. */
import { useState } from 'react';
import { recall, remember } from '../../common/storage';
import { COLUMNS, DEFAULT_COLUMNS, type Column } from './columns';

const KEY = 'event-columns';

export function useColumns(): [Column[], (columns: Column[]) => void] {
  const [names, setNames] = useState(() => recall(KEY)?.split(',') ?? []);
  const known = COLUMNS.filter((column) => names.includes(column));
  function choose(columns: Column[]): void {
    setNames(columns);
    remember(KEY, columns.join());
  }
  return [known.length > 0 ? known : DEFAULT_COLUMNS, choose];
}
