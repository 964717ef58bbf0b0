import { DesktopOutlined, MoonOutlined, SunOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactElement } from 'react';
import { ChoiceMenu } from '../ui/choice-menu';
import { chooseTheme, useTheme } from './theme-store';

export function ThemeMenu(): ReactElement {
  const { choice, dark } = useTheme();
  return (
    <ChoiceMenu
      value={choice}
      onChange={chooseTheme}
      placement="bottomRight"
      choices={[
        { value: 'light', label: 'Light', icon: <SunOutlined aria-hidden /> },
        { value: 'dark', label: 'Dark', icon: <MoonOutlined aria-hidden /> },
        { value: 'system', label: 'System', icon: <DesktopOutlined aria-hidden /> },
      ]}
    >
      <Button type="text" aria-label="Theme" icon={dark ? <MoonOutlined /> : <SunOutlined />} />
    </ChoiceMenu>
  );
}
