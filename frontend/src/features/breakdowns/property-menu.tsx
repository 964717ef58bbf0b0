import type { ReactElement } from 'react';
import { Caret } from '../../common/ui/caret';
import { MenuButton } from '../../common/ui/menu-button';
import styles from './breakdown-card.module.css';

interface Props {
  names: string[];
  value: string;
  onChange: (name: string) => void;
}

/** Senders name properties, so the list may be long, and so may a name. */
const BOUNDS = {
  minWidth: 160,
  maxWidth: 300,
  maxHeight: 320,
  overflow: 'auto',
  overflowWrap: 'anywhere',
} as const;

export function PropertyMenu({ names, value, onChange }: Props): ReactElement {
  const items = names.map((name) => ({
    key: name,
    label: name,
    role: 'menuitemradio',
    'aria-checked': name === value,
  }));
  return (
    <MenuButton menu={{ items, style: BOUNDS, selectedKeys: [value], onClick: ({ key }) => onChange(key) }}>
      <button type="button" className={`${styles.menu} ${styles.property}`} aria-label={`Property: ${value}`}>
        <bdi className="ellipsis">{value}</bdi> <Caret />
      </button>
    </MenuButton>
  );
}
