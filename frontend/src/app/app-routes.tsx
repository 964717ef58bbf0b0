/** The route table. Each screen's code loads on demand. */
import type { ReactElement } from 'react';
import { Navigate, Route, Routes } from 'react-router-dom';
import { AUTH_PATH, DASHBOARD_PATH, NEW_SITE_PATH } from '../common/paths';
import { SignedInOnly, SignedOutOnly } from './guards';
import { NotFoundPage } from './not-found-page';
import { onDemand } from './on-demand';
import { Shell } from './shell';

const AuthPage = onDemand(() => import('../features/auth/auth-page'));
const ClaimPage = onDemand(() => import('../features/operator/claim-page'));
const AddSitePage = onDemand(() => import('../features/websites/add-site-page'));
const InstallPage = onDemand(() => import('../features/websites/install-page'));
const SettingsPage = onDemand(() => import('../features/settings/settings-page'));
const SettingsRedirect = onDemand(() => import('../features/settings/settings-redirect'));
const EventsPage = onDemand(() => import('../features/events/events-page'));
const DashboardPage = onDemand(() => import('./dashboard-page'));

export function AppRoutes(): ReactElement {
  return (
    <Routes>
      <Route index element={<Navigate to={DASHBOARD_PATH} replace />} />
      <Route element={<SignedOutOnly />}>
        <Route path={AUTH_PATH} element={<AuthPage />} />
      </Route>
      <Route element={<SignedInOnly />}>
        <Route element={<Shell />}>
          <Route path={DASHBOARD_PATH} element={<DashboardPage />} />
          <Route path={NEW_SITE_PATH} element={<AddSitePage />} />
          <Route path={`${NEW_SITE_PATH}/install`} element={<InstallPage />} />
          <Route path="/websites/:projectId/settings" element={<SettingsPage />} />
          <Route path="/websites/:projectId" element={<SettingsRedirect />} />
          <Route path="/event-details" element={<EventsPage />} />
          <Route path="/operator/claim" element={<ClaimPage />} />
        </Route>
      </Route>
      <Route path="/404" element={<NotFoundPage />} />
      <Route path="*" element={<Navigate to="/404" replace />} />
    </Routes>
  );
}
