/** Completes a row of the log with what can be read from its user agent, screen, country and properties. */
import { UAParser } from 'ua-parser-js';
import type { LoggedEvent } from '../../shared/api/events';
import { byUserAgent } from '../enrich/steps/user-agent';
import { textOf } from '../revenue/records';
import type { Calendar } from '../time/calendar';
import { SECOND } from '../time/span';
import { continentOf } from './places';
import { sessionId } from './session-id';

type Derived =
  | 'timestamp'
  | 'session_id'
  | 'device_brand'
  | 'os_version'
  | 'browser_version'
  | 'screen_width'
  | 'screen_height'
  | 'continent'
  | 'continent_code'
  | 'time_on_page'
  | 'content_group'
  | 'campaign_id';

export type EventRow = Omit<LoggedEvent, Derived> & {
  at: number;
  visitor: number;
  started_at: number | null;
};

const readAgent = byUserAgent((userAgent) => {
  const { browser, os, device } = UAParser(userAgent);
  return { browser: browser.version, os: os.version, brand: device.vendor, isMac: os.name === 'Mac OS' };
});

export function loggedEvent({ at, visitor, started_at, ...row }: EventRow, calendar: Calendar): LoggedEvent {
  const agent = row.user_agent ? readAgent(row.user_agent) : undefined;
  // An iPad that calls itself a Mac gives a Mac's version.
  const isDisguised = agent?.isMac && row.os_name === 'iOS';
  const [width = null, height = null] = row.screen_resolution?.split('x').map(Number) ?? [];
  const continent = continentOf(row.country);
  return {
    timestamp: calendar.format(at),
    ...row,
    session_id: started_at === null ? null : sessionId(visitor, started_at),
    device_brand: agent?.brand ?? null,
    os_version: isDisguised ? null : (agent?.os ?? null),
    browser_version: agent?.browser ?? null,
    screen_width: width,
    screen_height: height,
    continent: continent?.name ?? null,
    continent_code: continent?.code ?? null,
    time_on_page: row.engagement_time_ms === null ? null : row.engagement_time_ms / SECOND,
    content_group: textOf(row.properties.content_group),
    campaign_id: textOf(row.properties.campaign_id) ?? textOf(URL.parse(row.url)?.searchParams.get('utm_id')),
  };
}
