/** The table's columns, in order, and how their values are written. */
import type { LoggedEvent } from '../../../../shared/api/events';
import { countryName } from '../../../../shared/country-name';
import type { CsvCell } from '../../common/csv';
import { formatMoment } from './words';

export type Column = keyof LoggedEvent;

export const LABELS: Record<Column, string> = {
  timestamp: 'Timestamp',
  event_name: 'Event Name',
  event_type: 'Event Type',
  url: 'URL',
  hostname: 'Hostname',
  page: 'Page',
  page_title: 'Page Title',
  referrer: 'Referrer',
  visitor_id: 'Visitor ID',
  session_id: 'Session ID',
  user_agent: 'User Agent',
  ip_address: 'IP Address',
  device_type: 'Device Type',
  device_model: 'Device Model',
  device_brand: 'Device Brand',
  os_name: 'OS',
  os_version: 'OS Version',
  browser_name: 'Browser',
  browser_version: 'Browser Version',
  screen_width: 'Screen Width',
  screen_height: 'Screen Height',
  screen_resolution: 'Screen Resolution',
  screen_type: 'Screen Type',
  country: 'Country',
  region: 'Region',
  city: 'City',
  continent: 'Continent',
  continent_code: 'Continent Code',
  utm_source: 'UTM Source',
  utm_medium: 'UTM Medium',
  utm_campaign: 'UTM Campaign',
  utm_term: 'UTM Term',
  utm_content: 'UTM Content',
  scroll_depth: 'Scroll Depth',
  time_on_page: 'Time on Page',
  entry_page: 'Entry Page',
  exit_link: 'Exit Link',
  locale: 'Locale',
  user_id: 'User ID',
  content_group: 'Content Group',
  campaign_id: 'Campaign ID',
  engagement_time_ms: 'Engagement Time (ms)',
  properties: 'Properties',
  id: 'Event ID',
};

export const COLUMNS = Object.keys(LABELS) as Column[];

export const DEFAULT_COLUMNS: Column[] = [
  'timestamp',
  'event_name',
  'page',
  'referrer',
  'visitor_id',
  'device_type',
  'browser_name',
  'country',
];

/** As the API gives it, for export. */
export function rawValue(event: LoggedEvent, column: Column): CsvCell {
  if (column !== 'properties') return event[column];
  return Object.keys(event.properties).length > 0 ? JSON.stringify(event.properties) : null;
}

/** `null` if it is empty. */
export function shownValue(event: LoggedEvent, column: Column, zone: string): string | null {
  const value = rawValue(event, column);
  if (value === null || value === '') return null;
  switch (column) {
    case 'timestamp':
      return formatMoment(event.timestamp, zone);
    case 'country':
      return countryName(String(value));
    case 'scroll_depth':
      return `${value}%`;
    case 'time_on_page':
      return `${Math.round(Number(value))}s`;
    default:
      return String(value);
  }
}
