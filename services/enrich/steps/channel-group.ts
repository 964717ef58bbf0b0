/** The `channel_group` dimension. What the owner tagged outranks what the browser reported. */
import type { CampaignTags } from './campaign';
import type { Referrer } from './referrer';
import { kindOfTag } from './source-kind';
import type { SourceKind } from './source-lists';

const PAID_MEDIUM =
  /^(?:cp[acilv]|ppc|sem|ads?|retargeting|remarketing|sponsored)$|^paid|[\s_-](?:paid|cpc|ads)$/;
const DISPLAY_MEDIUM = /^(?:display|banner|cpm|interstitial|programmatic)/;

/** Media that settle the group whatever the source is. */
const GROUP_OF_MEDIUM: [RegExp, string][] = [
  [/^(?:e[\s_-]?)?mail(?:$|ing|s$|[\s_-])|newsletter/, 'Email'],
  [/^affiliates?$/, 'Affiliates'],
  [/^sms$/, 'SMS'],
  [/^(?:podcast|audio)$/, 'Audio'],
  [/^(?:organic[\s_-]?)?social|^sm$/, 'Organic Social'],
];

const PAID: Partial<Record<SourceKind, string>> = {
  search: 'Paid Search',
  social: 'Paid Social',
  video: 'Paid Video',
};

const UNPAID: Partial<Record<SourceKind, string>> = {
  search: 'Organic Search',
  social: 'Organic Social',
  video: 'Organic Video',
  mail: 'Email',
  ai: 'AI Assistants',
};

function kindOfMedium(medium: string): SourceKind {
  if (medium.includes('social')) return 'social';
  if (medium.includes('video')) return 'video';
  return /search|^(?:organic|seo|sem)$/.test(medium) ? 'search' : 'other';
}

function paidGroup({ medium, click }: CampaignTags, kind: SourceKind): string | undefined {
  if (click === 'display' || (medium && DISPLAY_MEDIUM.test(medium))) return 'Display';
  if (medium && PAID_MEDIUM.test(medium)) {
    const group = PAID[kindOfMedium(medium)] ?? PAID[kind];
    if (group || !click) return group ?? 'Paid Other';
    return click === 'paid-search' ? 'Paid Search' : 'Paid Social';
  }
  // Google puts the same id on its search and its YouTube adverts.
  if (click === 'paid-search') return kind === 'video' ? 'Paid Video' : 'Paid Search';
  return click === 'paid-social' ? 'Paid Social' : undefined;
}

export function groupChannel(tags: CampaignTags, referrer: Referrer | null): string {
  const { medium } = tags;
  const tag = tags.source ?? tags.ref;
  const tagged = tag ? kindOfTag(tag) : 'other';
  const kind = tagged === 'other' ? (referrer?.kind ?? 'other') : tagged;

  const group =
    paidGroup(tags, kind) ??
    (medium ? GROUP_OF_MEDIUM.find(([pattern]) => pattern.test(medium))?.[1] : undefined) ??
    UNPAID[kind] ??
    (medium ? UNPAID[kindOfMedium(medium)] : undefined);
  if (group) return group;
  if (tag || referrer) return 'Referral';
  if (tags.click === 'social') return 'Organic Social';
  return tags.joined ? 'Referral' : 'Direct';
}
