/** The tracker's entry: installs `window.footfall`, and starts once somebody really sees the page. */
import { run } from './commands';
import { attempt, listen } from './guard';
import { log } from './log';
import { watchNavigation } from './navigation';
import { watchOutboundLinks } from './outbound';
import { flushPageview } from './pageviews';
import { setting } from './settings';
import type { Call, Footfall } from './types';

const LOOPBACK = /(^|\.)localhost$|^127[.\d]+$|^\[::1]$/;

attempt(() => {
  // The snippet is on the page twice.
  if (window.footfall?.loaded) return;

  const early = (window.footfall?.q || []) as Call[];
  // Works like the snippet's stub, so a reference to the stub that the page kept goes on working too.
  const footfall: Footfall = (...call) => {
    footfall.q.push(call);
  };
  footfall.q = early;
  footfall.loaded = true;
  window.footfall = footfall;

  const start = (): void => {
    footfall.q = { push: run };
    watchNavigation();
    watchOutboundLinks();
    early.forEach(run);
    flushPageview();
  };

  if (location.protocol == 'file:') log('file: is not tracked');
  else if (LOOPBACK.test(location.hostname) && !/^true$/i.test(setting('allow-localhost'))) {
    log('localhost is not tracked without data-allow-localhost="true"');
  } else if (document.prerendering) listen('prerenderingchange', start);
  else start();
});
