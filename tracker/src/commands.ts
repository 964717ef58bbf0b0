/** Runs one `footfall(...)` call. */
import { attempt } from './guard';
import { log } from './log';
import { trackEvent, trackPageview } from './pageviews';
import type { Call, Properties } from './types';

export const run = (call: Call): void =>
  attempt(() => {
    const [command, subject, properties] = call;
    if (command == 'event') trackEvent({ event_name: subject, properties });
    else if (command == 'identify') trackEvent({ type: command, event_name: command, properties: subject });
    else if (command != 'pageview') log('unknown command', command);
    else if (typeof subject == 'string') trackPageview(subject, properties);
    else trackPageview('', (subject as Properties) || properties);
  });
