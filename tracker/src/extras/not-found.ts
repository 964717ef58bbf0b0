/** Notices pages that were not found. */
import { pathOf } from '../paths';

let reported: string | undefined;

const isMissing = (): boolean => {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // The status is that of the address which was loaded, not of those that a router has gone to since.
  if (load?.responseStatus == 404 && pathOf(new URL(load.name)) == pathOf(location)) return true;
  return Boolean(document.querySelector('meta[name="footfall-status"][content="404"]'));
};

/** The current path if its page is missing, but only once while the visitor stays on it. */
export const newlyMissingPath = (): string | undefined => {
  const last = reported;
  reported = isMissing() ? pathOf(location) || '/' : undefined;
  return reported == last ? undefined : reported;
};
