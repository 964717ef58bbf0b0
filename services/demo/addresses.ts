/** Where a demo site is found. */
import type { Site } from '../sites/site';

export const dashboardUrlOf = (publicUrl: string, site: Site): string =>
  `${publicUrl}/dashboard?project=${site.publicId}`;

export const samplePageUrlOf = (publicUrl: string, site: Site): string =>
  `${publicUrl}/demo/${site.publicId}`;
