/** The time zones on offer, and finding one by what people type. */
import { DateTime } from 'luxon';

const FALLBACK_ZONE = 'Europe/Kiev';

/** Browsers still list these cities under their former spellings. */
const PRESENT_NAMES: Record<string, string> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Godthab': 'America/Nuuk',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
};

export interface ZoneOption {
  value: string;
  label: string;
  offset: string;
  minutes: number;
}

export function defaultZone(): string {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone as string | undefined;
  return zone && DateTime.now().setZone(zone).isValid ? zone : FALLBACK_ZONE;
}

/** West to east. */
export function zoneOptions(): ZoneOption[] {
  return [...new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', defaultZone()])]
    .map((value) => {
      const now = DateTime.now().setZone(value);
      const label = (PRESENT_NAMES[value] ?? value).replaceAll('_', ' ');
      return { value, label, offset: `GMT${now.toFormat('ZZ')}`, minutes: now.offset };
    })
    .sort((a, b) => a.minutes - b.minutes || a.label.localeCompare(b.label));
}

/** Drops case, accents, underscores and an offset's leading zero. */
const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replaceAll('_', ' ')
    .replace(/utc(?=[+-])/, 'gmt')
    .replace(/([+-])0(?=\d)/, '$1')
    .trim();

export const matchesZone = (typed: string, { value, label, offset }: ZoneOption): boolean =>
  [value, label, offset].some((text) => plain(text).includes(plain(typed)));
