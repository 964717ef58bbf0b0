import type { ReactElement, ReactNode } from 'react';
import styles from './notice.module.css';

interface Props {
  icon: ReactNode;
  title: string;
  /** The notice is all that the screen shows, so its title is the page's heading. */
  page?: boolean;
  role?: 'alert';
  actions?: ReactNode;
  children?: ReactNode;
}

/** A centred message in the place of content: empty, failed or not found. */
export function Notice({ icon, title, page, role, actions, children }: Props): ReactElement {
  const Title = page ? 'h1' : 'p';
  return (
    <div className={`${styles.notice} ${page ? styles.page : ''}`} role={role}>
      <span className={styles.icon} aria-hidden>
        {icon}
      </span>
      <Title className={styles.title}>{title}</Title>
      {children && <p className={styles.text}>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
