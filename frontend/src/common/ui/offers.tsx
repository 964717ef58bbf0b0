import type { ReactElement, ReactNode } from 'react';
import { IconTile, type AntIcon } from './icon-tile';
import styles from './offers.module.css';

/** Cards of other products that can be connected. `least` is a card's least width, as a CSS length. */
export const Offers = ({ least, children }: { least: string; children: ReactNode }): ReactElement => (
  <ul className={styles.offers} style={{ gridTemplateColumns: `repeat(auto-fit, minmax(${least}, 1fr))` }}>
    {children}
  </ul>
);

interface OfferProps {
  Icon: AntIcon;
  name: string;
  pitch: string;
  /** Its button. */
  children: ReactNode;
}

export const Offer = ({ Icon, name, pitch, children }: OfferProps): ReactElement => (
  <li>
    <IconTile Icon={Icon} look="brand" />
    <h3>{name}</h3>
    <p>{pitch}</p>
    {children}
  </li>
);
