import { LogoutOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import { messageOf } from '../common/api/client';
import { signOut } from '../common/api/session';
import { useSession } from '../common/api/session-store';
import { MenuButton } from '../common/ui/menu-button';
import { useToast } from '../common/ui/use-toast';
import styles from './shell.module.css';

export function AccountMenu(): ReactElement {
  const email = useSession((session) => session.user?.email ?? '');
  const toast = useToast();
  const leave = {
    key: 'sign-out',
    label: 'Sign out',
    icon: <LogoutOutlined aria-hidden />,
    onClick: () => void signOut().catch((error) => toast('error', 'Sign out failed', messageOf(error))),
  };
  return (
    <MenuButton
      placement="bottomRight"
      menu={{
        items: [{ type: 'group', label: email, children: [leave] }],
        style: { minWidth: 200, maxWidth: 320, overflowWrap: 'anywhere' },
      }}
    >
      <button type="button" className={styles.avatar} aria-label="Account">
        {[...email][0]}
      </button>
    </MenuButton>
  );
}
