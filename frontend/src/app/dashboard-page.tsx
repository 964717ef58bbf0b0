/** Joins the dashboard's features: the frame decides the query, and the others report on it. */
import type { ReactElement } from 'react';
import { BreakdownCards } from '../features/breakdowns/breakdown-cards';
import { Dashboard } from '../features/dashboard/dashboard';
import { FilterBar } from '../features/filters/filter-bar';
import { Overview } from '../features/overview/overview';

export default function DashboardPage(): ReactElement {
  return (
    <Dashboard>
      {(query, granularity) => (
        <>
          <FilterBar query={query} granularity={granularity} />
          <Overview query={query} granularity={granularity} />
          <BreakdownCards query={query} />
        </>
      )}
    </Dashboard>
  );
}
