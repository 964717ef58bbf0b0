/** Joins the dashboard's features: the frame decides the query, and the others report on it. */
import type { ReactElement } from 'react';
import { BreakdownCards } from '../features/breakdowns/breakdown-cards';
import { Dashboard } from '../features/dashboard/dashboard';
import { Overview } from '../features/overview/overview';

export default function DashboardPage(): ReactElement {
  return (
    <Dashboard>
      {(query, granularity) => (
        <>
          <Overview query={query} granularity={granularity} />
          <BreakdownCards query={query} />
        </>
      )}
    </Dashboard>
  );
}
