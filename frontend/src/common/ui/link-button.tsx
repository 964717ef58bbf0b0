import { Button, type ButtonProps } from 'antd';
import type { ReactElement } from 'react';
import { useLinkClickHandler } from 'react-router-dom';

/** A link within the app that looks like a button. */
export function LinkButton({ to, ...props }: ButtonProps & { to: string }): ReactElement {
  return <Button {...props} href={to} onClick={useLinkClickHandler<HTMLElement>(to)} />;
}
