import type { ReactElement } from 'react';
import type { Dimension } from '../../../../shared/catalogue';
import { valueIcon } from './value-icon';
import { valueLabel } from '../../common/dimensions/value-label';
import styles from './value-name.module.css';

export function ValueName({
  dimension,
  value,
}: {
  dimension: Dimension;
  value: string | null;
}): ReactElement {
  return (
    <span className={styles.name}>
      {valueIcon(dimension, value)}
      {/* Isolated, so that right-to-left text in a value cannot reorder what is beside it. */}
      <bdi className="ellipsis" dir="ltr">
        {valueLabel(dimension, value)}
      </bdi>
    </span>
  );
}
