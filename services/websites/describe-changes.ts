/** Words for the audit log. */
import { domainToUnicode } from 'node:url';
import { METRICS } from '../../shared/catalogue';
import { COLOR_SCHEMES } from '../../shared/site-options';
import type { Site } from '../sites/site';
import type { Setting } from '../sites/sites.repository';

const turned = (isOn: boolean, what: string): string => `Turned ${isOn ? 'on' : 'off'} ${what}`;

const SENTENCES: Record<Setting, (site: Site) => string> = {
  timezone: (site) => `Set the timezone to ${site.timezone}`,
  additionalDomains: ({ additionalDomains: domains }) =>
    domains.length > 0
      ? `Set the additional domains to ${domains.map((domain) => domainToUnicode(domain)).join(', ')}`
      : 'Removed all additional domains',
  allowLocalhost: (site) => turned(site.allowLocalhost, 'localhost debugging'),
  trackDownloads: (site) => turned(site.trackDownloads, 'download tracking'),
  trackNotFound: (site) => turned(site.trackNotFound, 'not-found tracking'),
  primaryKpi: (site) => `Set the primary KPI to ${METRICS[site.primaryKpi].label}`,
  colorScheme: (site) => `Set the color scheme to ${COLOR_SCHEMES[site.colorScheme]}`,
  identityMode: (site) => turned(site.identityMode === 'storage_free', 'storage-free mode'),
  hashRouting: (site) => turned(site.hashRouting, 'routing by fragment'),
  respectGpc: (site) => turned(site.respectGpc, 'Global Privacy Control'),
  tagPaymentLinks: (site) => turned(site.tagPaymentLinks, 'visitor ids in payment links'),
};

/** A sentence for each setting that differs. */
export const describeChanges = (before: Site, after: Site): string[] =>
  Object.values(SENTENCES)
    .filter((sentence) => sentence(before) !== sentence(after))
    .map((sentence) => sentence(after));
