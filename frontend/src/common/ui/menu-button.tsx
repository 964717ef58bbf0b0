import { Dropdown, type DropdownProps, type MenuProps } from 'antd';
import {
  cloneElement,
  useRef,
  useState,
  type AriaAttributes,
  type KeyboardEvent,
  type ReactElement,
} from 'react';

export interface MenuButtonProps {
  menu: MenuProps;
  placement?: DropdownProps['placement'];
  /** The button that opens it. */
  children: ReactElement<AriaAttributes>;
}

/** Or the Enter that chooses an item would also press the button that takes the focus. */
function holdEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}

/** A dropdown that opens on a click, takes the focus and gives it back, and says what it is. */
export function MenuButton({ menu, placement = 'bottomLeft', children }: MenuButtonProps): ReactElement {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLElement>(null);

  const onOpenChange: DropdownProps['onOpenChange'] = (next, { source }) => {
    if (next) opener.current = document.activeElement as HTMLElement;
    else if (source === 'menu') opener.current?.focus({ preventScroll: true });
    setOpen(next);
  };

  return (
    <Dropdown
      menu={{ style: { minWidth: 160 }, onKeyDown: holdEnter, ...menu }}
      trigger={['click']}
      placement={placement}
      open={open}
      onOpenChange={onOpenChange}
      autoFocus
      destroyOnHidden
    >
      {cloneElement(children, { 'aria-haspopup': 'menu', 'aria-expanded': open })}
    </Dropdown>
  );
}
