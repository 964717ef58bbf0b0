import type { ReactElement } from 'react';
import { FIGURES } from '../prerender/figures';

const SHOWN = [
  [FIGURES.trackerSize, 'of script on your pages, gzipped'],
  [FIGURES.beaconDelay, 'from a page view to the report'],
  [FIGURES.dashboardTime, 'for a twelve-month dashboard'],
  ['0', 'cookies set on your visitors'],
];

export function Measured(): ReactElement {
  return (
    <section className="wrap band" aria-label="Measured figures">
      <ul className="figures">
        {SHOWN.map(([figure, label]) => (
          <li key={label}>
            <strong>{figure}</strong> {label}
          </li>
        ))}
      </ul>
      <p className="footnote">
        Times are medians on {FIGURES.cores} cores, for a site with {FIGURES.benchmarkEvents} events.{' '}
        <a href="/docs/performance">See the method</a>.
      </p>
    </section>
  );
}
