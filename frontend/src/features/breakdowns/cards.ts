/** The breakdown cards and their tabs. */
import type { NamedDimension } from '../../../../shared/catalogue';

export interface CardTab {
  label: string;
  dimension: NamedDimension;
  /** Shown in place of the plain list. */
  view?: 'map';
  /** Dimensions that the tab offers in a menu. Its own is one of them. */
  menu?: { value: NamedDimension; label: string }[];
}

export interface CardDefinition {
  title: string;
  tabs: CardTab[];
  /** The label of a tab. */
  opensOn: string;
  /** A link that the licence of the card's data asks for. */
  credit?: { label: string; href: string };
}

export type Measure = 'visitors' | 'revenue';

export const CARDS: CardDefinition[] = [
  {
    title: 'Devices',
    opensOn: 'Browser',
    tabs: [
      { label: 'Browser', dimension: 'browser' },
      { label: 'OS', dimension: 'os' },
      { label: 'Device', dimension: 'device' },
      { label: 'Screen', dimension: 'screen' },
    ],
  },
  {
    title: 'Pages',
    opensOn: 'Page',
    tabs: [
      { label: 'Hostname', dimension: 'hostname' },
      { label: 'Page', dimension: 'page' },
      { label: 'Entry page', dimension: 'entry_page' },
      { label: 'Exit page', dimension: 'exit_page' },
    ],
  },
  {
    title: 'Locations',
    opensOn: 'Country',
    credit: { label: 'IP Geolocation by DB-IP', href: 'https://db-ip.com' },
    tabs: [
      { label: 'Country', dimension: 'country' },
      { label: 'Region', dimension: 'region' },
      { label: 'City', dimension: 'city' },
      { label: 'Locale', dimension: 'locale' },
      { label: 'Map', dimension: 'country', view: 'map' },
    ],
  },
  {
    title: 'Traffic',
    opensOn: 'Referrer',
    tabs: [
      { label: 'Referrer', dimension: 'referrer' },
      { label: 'Channel', dimension: 'channel' },
      {
        label: 'Campaign',
        dimension: 'campaign',
        menu: [
          { value: 'campaign', label: 'All UTM Parameters' },
          { value: 'utm_source', label: 'UTM Source' },
          { value: 'utm_medium', label: 'UTM Medium' },
          { value: 'utm_campaign', label: 'UTM Campaign' },
          { value: 'utm_term', label: 'UTM Term' },
          { value: 'utm_content', label: 'UTM Content' },
        ],
      },
      { label: 'Keyword', dimension: 'utm_term' },
    ],
  },
  {
    title: 'Audience',
    opensOn: 'Channel group',
    tabs: [
      { label: 'Channel group', dimension: 'channel_group' },
      { label: 'New/returning', dimension: 'visitor_type' },
      { label: 'Exit link', dimension: 'exit_link' },
    ],
  },
];
