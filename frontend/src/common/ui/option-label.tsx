import type { ReactElement, ReactNode } from 'react';
import styles from './option-label.module.css';

/** An entry of a drop-down list, with a count or a note at its end. */
export const OptionLabel = ({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactElement => (
  <span className={styles.option}>
    <span className="ellipsis">{children}</span> <span>{aside}</span>
  </span>
);
