import type { ComponentProps, ReactElement, ReactNode } from 'react';
import type { Dimension } from '../../../../shared/catalogue';
import { narrowedTo } from '../../common/dimensions/filter-list';
import { valueLabel } from '../../common/dimensions/value-label';
import { useFilters } from '../../common/reports/filters';
import { ValueName } from './value-name';
import styles from './value-name.module.css';

interface Props extends ComponentProps<'tr'> {
  dimension: Dimension;
  value: string | null;
  /** Drawn behind the name. */
  bar?: ReactNode;
  onFiltered?: () => void;
}

/** A table row that filters the dashboard to its value. The children are the cells after the name. */
export function FilterRow({ dimension, value, bar, onFiltered, children, ...row }: Props): ReactElement {
  const [filters, setFilters] = useFilters();
  return (
    <tr
      {...row}
      className={styles.row}
      onClick={() => {
        setFilters(narrowedTo(filters, dimension, value));
        onFiltered?.();
      }}
    >
      <th scope="row">
        {bar}
        {/* The keyboard's way in: its click rises to the row. */}
        <button
          type="button"
          className={styles.filter}
          aria-label={`Filter by ${valueLabel(dimension, value)}`}
        >
          <ValueName dimension={dimension} value={value} />
        </button>
      </th>
      {children}
    </tr>
  );
}
