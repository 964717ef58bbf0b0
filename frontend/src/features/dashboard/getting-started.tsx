import { PlusOutlined } from '@ant-design/icons';
import type { ReactElement } from 'react';
import { NEW_SITE_PATH } from '../../common/paths';
import { LinkButton } from '../../common/ui/link-button';
import { useTitle } from '../../common/use-title';
import styles from './getting-started.module.css';

const STEPS = [
  ['Add your website', 'Its domain, timezone and currency.'],
  ['Paste the script', 'One snippet, and no cookies.'],
  ['Watch visits arrive', 'They show here within seconds.'],
];

/** The dashboard of someone who has no site yet. */
export function GettingStarted(): ReactElement {
  useTitle('Getting Started');
  return (
    <div className={`panel ${styles.card}`}>
      <img src="/favicon.svg" alt="" width={52} height={52} />
      <h1>Getting Started</h1>
      <p>Welcome to Footfall. Add your first website to see who visits it, and what brings in revenue.</p>
      <LinkButton type="primary" size="large" to={NEW_SITE_PATH} icon={<PlusOutlined aria-hidden />}>
        Add your first website
      </LinkButton>
      <ol>
        {STEPS.map(([title, text]) => (
          <li key={title}>
            <strong>{title}</strong>
            {text}
          </li>
        ))}
      </ol>
    </div>
  );
}
