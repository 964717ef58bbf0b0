import { DollarOutlined, SafetyOutlined, ThunderboltOutlined } from '@ant-design/icons';
import { Tabs } from 'antd';
import { useState, type ReactElement } from 'react';
import { useLocation, type Path } from 'react-router-dom';
import { ThemeMenu } from '../../common/theme/theme-menu';
import { Logo } from '../../common/ui/logo';
import { useTitle } from '../../common/use-title';
import styles from './auth-page.module.css';
import { CredentialsForm, MODES, type Mode } from './credentials-form';
import { Trail } from './trail';

const POINTS = [
  { Icon: SafetyOutlined, title: 'No cookies', text: 'One small script, and the data stays on this server.' },
  {
    Icon: ThunderboltOutlined,
    title: 'Exact and live',
    text: 'Visits show within seconds. Nothing is sampled.',
  },
  { Icon: DollarOutlined, title: 'Revenue by source', text: 'See which channels and pages bring the sales.' },
];

export default function AuthPage(): ReactElement {
  // The operator's link is printed for a new installation, where there is no account yet.
  const from = (useLocation().state as { from?: Path } | null)?.from?.pathname;
  const [mode, setMode] = useState<Mode>(from === '/operator/claim' ? 'signUp' : 'signIn');
  // Kept here, so that an address typed under the wrong tab is not lost.
  const [email, setEmail] = useState('');
  useTitle(MODES[mode].label);

  return (
    <div className={styles.page}>
      <div className={styles.entry}>
        <header>
          <Logo />
          <ThemeMenu />
        </header>
        <main>
          <h1>{MODES[mode].heading}</h1>
          <p className={styles.tagline}>Privacy-first analytics for the modern web</p>
          <Tabs
            activeKey={mode}
            onChange={(key) => setMode(key as Mode)}
            destroyOnHidden
            items={(Object.keys(MODES) as Mode[]).map((key) => ({
              key,
              label: MODES[key].label,
              children: <CredentialsForm mode={key} email={email} onEmailChange={setEmail} />,
            }))}
          />
        </main>
      </div>
      <aside className={styles.pitch}>
        <Trail className={styles.trail} />
        <h2>Follow every step from first visit to sale.</h2>
        <ul>
          {POINTS.map(({ Icon, title, text }) => (
            <li key={title}>
              <Icon aria-hidden />
              <p>
                <strong>{title}</strong>
                {text}
              </p>
            </li>
          ))}
        </ul>
      </aside>
    </div>
  );
}
