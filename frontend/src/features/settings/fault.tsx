import type { ReactElement } from 'react';
import styles from './goals.module.css';

/** Why a field was refused, in the place of its hint. */
export function Fault({ children }: { children: string }): ReactElement {
  return (
    <span role="alert" className={styles.fault}>
      {children}
    </span>
  );
}
