/** Every dimension, in the order and the groups of the editor's list. */
import {
  DIMENSION_NAMES,
  DIMENSIONS,
  PROPERTY_PREFIX,
  type NamedDimension,
} from '../../../../shared/catalogue';

const GROUP_OF: Record<NamedDimension, string> = {
  page: 'Pages',
  hostname: 'Pages',
  entry_page: 'Pages',
  exit_page: 'Pages',
  exit_link: 'Pages',
  referrer: 'Traffic',
  channel: 'Traffic',
  channel_group: 'Traffic',
  campaign: 'Traffic',
  utm_source: 'Traffic',
  utm_medium: 'Traffic',
  utm_campaign: 'Traffic',
  utm_term: 'Traffic',
  utm_content: 'Traffic',
  country: 'Locations',
  region: 'Locations',
  city: 'Locations',
  locale: 'Locations',
  browser: 'Devices',
  os: 'Devices',
  device: 'Devices',
  device_model: 'Devices',
  screen: 'Devices',
  visitor_type: 'Behaviour',
  event_name: 'Behaviour',
  goal: 'Behaviour',
};

/** A named dimension, or "a property", whose name is asked for apart. */
export type Subject = NamedDimension | typeof PROPERTY_PREFIX;

export const SUBJECT_GROUPS: { label: string; options: { value: Subject; label: string }[] }[] = [
  ...new Set(Object.values(GROUP_OF)),
].map((group) => ({
  label: group,
  options: DIMENSION_NAMES.filter((name) => GROUP_OF[name] === group).map((value) => ({
    value,
    label: DIMENSIONS[value].label,
  })),
}));
SUBJECT_GROUPS.at(-1)!.options.push({ value: PROPERTY_PREFIX, label: 'Event property' });
