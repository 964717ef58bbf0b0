import type { ReactElement } from 'react';
import type { FactName } from './facts';

interface Addressed {
  /** `/blog/*` answers for whatever is missing below `/blog`. */
  path: string;
  /** It is served even when the public site is off. */
  always?: boolean;
}

export interface Crumb {
  name: string;
  path: string;
}

export interface Page extends Addressed {
  /** The layout adds the product's name. */
  title: string;
  description: string;
  keywords?: string[];
  /** All that lies between the header and the footer, with one `<main id="main">`. */
  body: ReactElement;
  /** Names of files in `styles/` and `browser/`, without their endings. Every page has those named `site`. */
  styles?: string[];
  scripts?: string[];
  /** The pages between the home page and this one. */
  parents?: Crumb[];
  /** schema.org objects. The layout adds their context, and the breadcrumbs. */
  structuredData?: object[];
  isArticle?: boolean;
  status?: number;
  /** Kept out of the sitemap and of search engines, as is any page with a status. */
  unlisted?: boolean;
  /** Where this fact is given, the server redirects to it, and the sitemap leaves the page out. */
  replacedBy?: FactName;
}

/** Text that is not a page, such as a feed. Facts are filled in here too. */
export interface TextFile extends Addressed {
  type: string;
  text: string;
}

export interface Redirect extends Addressed {
  redirect: string;
}

export type Output = Page | TextFile | Redirect;
