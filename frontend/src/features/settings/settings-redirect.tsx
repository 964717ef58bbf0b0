import type { ReactElement } from 'react';
import { Navigate, useLocation } from 'react-router-dom';

/** A site's own address leads to its settings. */
export default function SettingsRedirect(): ReactElement {
  const { search } = useLocation();
  return <Navigate to={{ pathname: 'settings', search }} replace />;
}
