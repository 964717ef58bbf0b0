import type { ReactElement, ReactNode } from 'react';
import { MenuButton, type MenuButtonProps } from './menu-button';

export interface Choice<Value> {
  value: Value;
  label: string;
  icon?: ReactNode;
  extra?: ReactNode;
}

interface Props<Value> extends Omit<MenuButtonProps, 'menu'> {
  /** `null` draws a dividing line. */
  choices: (Choice<Value> | null)[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A menu from which one value is chosen. */
export function ChoiceMenu<Value extends string>({
  choices,
  value,
  onChange,
  ...rest
}: Props<Value>): ReactElement {
  const items = choices.map((choice) => {
    if (!choice) return { type: 'divider' as const };
    const { value: key, ...look } = choice;
    return { key, ...look, role: 'menuitemradio', 'aria-checked': key === value };
  });
  return (
    <MenuButton
      menu={{ items, selectedKeys: [value], onClick: ({ key }) => onChange(key as Value) }}
      {...rest}
    />
  );
}
