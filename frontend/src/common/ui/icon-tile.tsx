import type { GlobalOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import styles from './icon-tile.module.css';

export type AntIcon = typeof GlobalOutlined;

interface Props {
  Icon: AntIcon;
  /** Without it, screen readers skip the icon. */
  label?: string;
  /** `brand` stands for another product. */
  look?: 'muted' | 'good' | 'bad' | 'brand';
}

/** The icon at the start of a row or a card. */
export const IconTile = ({ Icon, label, look = 'muted' }: Props): ReactElement => (
  <Icon
    {...(label ? { 'aria-label': label } : { 'aria-hidden': true })}
    className={styles.tile}
    data-look={look}
  />
);
