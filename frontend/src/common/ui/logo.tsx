import type { ReactElement } from 'react';
import styles from './logo.module.css';

export function Logo(): ReactElement {
  return (
    <span className={styles.logo}>
      <img src="/favicon.svg" alt="" width={28} height={28} />
      Footfall
    </span>
  );
}
