/** Records clicks on links to other sites. It only watches: the browser follows the link as usual. */
import { listen } from './guard';
import { trackEvent } from './pageviews';
import { isDownload } from './send';
import { setting } from './settings';
import type { Link } from './types';

const onClick = (event: MouseEvent): void => {
  // Unlike `target`, the composed path reaches into open shadow roots.
  const link = (event.composedPath() as Link[]).find((node) => /^a(rea)?$/.test(node.localName));
  // Buttons above the middle one open no link.
  if (!link || event.button > 1) return;
  const url = new URL((link.href as SVGAnimatedString).baseVal ?? link.href, location.href);
  // Parsed, so that capitals and non-Latin letters take the form that they have in a link.
  const site = new URL('http://' + setting('domain').replace(/^(.*\/\/)?(www\.)?/i, ''));
  if (
    /^https?:/.test(url.href) &&
    !isDownload?.(link) &&
    url.hostname != location.hostname &&
    !('.' + url.hostname).endsWith('.' + site.hostname)
  ) {
    trackEvent({ event_name: 'outbound_link', properties: { url: url.href } });
  }
};

export const watchOutboundLinks = (): void => {
  listen('click', onClick);
  listen('auxclick', onClick);
};
