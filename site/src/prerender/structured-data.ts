/** schema.org objects that several pages share. None has ratings, since nobody has given any. */
import { ORIGIN } from './facts';

const TAGLINE = 'Open-source, cookie-free web analytics with revenue attribution.';

export const ORGANIZATION = {
  '@type': 'Organization',
  name: 'Footfall',
  url: `${ORIGIN}/`,
  logo: `${ORIGIN}/favicon.svg`,
};

export const WEBSITE = { '@type': 'WebSite', name: 'Footfall', url: `${ORIGIN}/`, description: TAGLINE };

export const SOFTWARE = {
  '@type': 'SoftwareApplication',
  name: 'Footfall',
  description: TAGLINE,
  applicationCategory: 'BusinessApplication',
  operatingSystem: 'Web',
  license: 'https://opensource.org/license/mit',
  offers: { '@type': 'Offer', name: 'Self-hosted', price: 0, priceCurrency: 'USD' },
};
