import type { ReactElement } from 'react';
import { withoutWww } from '../../../../shared/domain';
import styles from './site-icon.module.css';

const COLOURS = ['#c8430f', '#2563eb', '#0f766e', '#7c3aed', '#be185d', '#4d7c0f'];

/** A domain's initial, on a colour that its name picks. */
export function SiteIcon({ domain, size = 20 }: { domain: string; size?: number }): ReactElement {
  const letters = [...withoutWww(domain)];
  const hash = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 1_000_003, 0);
  return (
    <span
      aria-hidden
      className={styles.icon}
      data-initial={letters[0]}
      style={{ width: size, height: size, fontSize: size * 0.58, background: COLOURS[hash % COLOURS.length] }}
    />
  );
}
