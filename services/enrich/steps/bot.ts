/** Tells crawlers, monitors and scripts from people. */
import { isbot } from 'isbot';
import { byUserAgent } from './user-agent';

/** The platform of windowless Qt WebKit, on which PhantomJS and many page fetchers are built. */
const HEADLESS_QT = '(Unknown; Linux';

const looksAutomated = byUserAgent((userAgent) => isbot(userAgent) || userAgent.includes(HEADLESS_QT));

/** A missing user agent is no bot: events from servers have none. */
export const isBot = (userAgent: string | null): boolean => userAgent !== null && looksAutomated(userAgent);
