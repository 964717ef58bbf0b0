import { App as AntApp, ConfigProvider } from 'antd';
import { useMemo, type ReactElement } from 'react';
import { BrowserRouter } from 'react-router-dom';
import { antdTheme } from '../common/theme/antd-theme';
import { useTheme } from '../common/theme/theme-store';
import { AppRoutes } from './app-routes';
import { ErrorBoundary } from './error-boundary';
import { SessionGate } from './session-gate';

const TOASTS = { placement: 'bottomRight', duration: 4, maxCount: 3 } as const;
const NO_WAVE = { disabled: true };

export function App(): ReactElement {
  const { palette, dark } = useTheme();
  const theme = useMemo(() => antdTheme(palette, dark), [palette, dark]);
  return (
    <ConfigProvider theme={theme} wave={NO_WAVE}>
      <AntApp notification={TOASTS}>
        <ErrorBoundary>
          <BrowserRouter>
            <SessionGate>
              <AppRoutes />
            </SessionGate>
          </BrowserRouter>
        </ErrorBoundary>
      </AntApp>
    </ConfigProvider>
  );
}
