import { Dropdown, type DropdownProps, type MenuProps } from 'antd';
import { cloneElement, useState, type AriaAttributes, type ReactElement } from 'react';

export interface MenuButtonProps {
  menu: MenuProps;
  placement?: DropdownProps['placement'];
  /** The button that opens it. */
  children: ReactElement<AriaAttributes>;
}

/** A dropdown that opens on a click, takes the focus, and tells assistive technology what it is. */
export function MenuButton({ menu, placement = 'bottomLeft', children }: MenuButtonProps): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <Dropdown
      menu={{ style: { minWidth: 160 }, ...menu }}
      trigger={['click']}
      placement={placement}
      open={open}
      onOpenChange={setOpen}
      autoFocus
      destroyOnHidden
    >
      {cloneElement(children, { 'aria-haspopup': 'menu', 'aria-expanded': open })}
    </Dropdown>
  );
}
