import { App as AntApp, ConfigProvider } from 'antd';
import { useMemo, type ReactElement } from 'react';
import { BrowserRouter } from 'react-router-dom';
import { antdTheme } from '../common/theme/antd-theme';
import { useTheme } from '../common/theme/theme-store';
import { useMediaQuery } from '../common/use-media-query';
import { AppRoutes } from './app-routes';
import { ErrorBoundary } from './error-boundary';
import { SessionGate } from './session-gate';

const TOASTS = { placement: 'bottomRight', duration: 4, maxCount: 3 } as const;
const TITLED = { styles: { title: { fontSize: 14, fontWeight: 580, marginBottom: 0 } } };
const NO_WAVE = { disabled: true };

export function App(): ReactElement {
  const { palette, dark } = useTheme();
  const still = useMediaQuery('(prefers-reduced-motion: reduce)');
  const theme = useMemo(() => antdTheme(palette, dark, !still), [palette, dark, still]);
  return (
    <ConfigProvider theme={theme} wave={NO_WAVE} alert={TITLED} notification={TITLED}>
      <AntApp notification={TOASTS}>
        <ErrorBoundary>
          {/* The dashboard's controls live in the URL. Deferred, a quick second change would undo the first. */}
          <BrowserRouter useTransitions={false}>
            <SessionGate>
              <AppRoutes />
            </SessionGate>
          </BrowserRouter>
        </ErrorBoundary>
      </AntApp>
    </ConfigProvider>
  );
}
