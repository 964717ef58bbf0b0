import type { ReactElement } from 'react';
import styles from './status-dot.module.css';

export type Tone = 'live' | 'waiting' | 'off';

export const StatusDot = ({ tone }: { tone: Tone }): ReactElement => (
  <span aria-hidden className={styles.dot} data-tone={tone} />
);
