/** The campaign tags and advert click ids in a page's address. */
import { CLICK_IDS, type ClickKind } from './source-lists';
import { cleanText } from './text';

type Tag = 'source' | 'medium' | 'campaign' | 'term' | 'content' | 'ref';

export interface CampaignTags extends Record<Tag, string | null> {
  /** The UTM tags that are present, as in `newsletter / email / launch`. */
  joined: string | null;
  click: ClickKind | null;
}

const TAG_OF_PARAMETER = new Map<string, Tag>([
  ['utm_source', 'source'],
  ['utm_medium', 'medium'],
  ['utm_campaign', 'campaign'],
  ['utm_term', 'term'],
  ['utm_content', 'content'],
  ['ref', 'ref'],
]);

export function readCampaign(url: URL): CampaignTags {
  const tags: CampaignTags = {
    source: null,
    medium: null,
    campaign: null,
    term: null,
    content: null,
    ref: null,
    joined: null,
    click: null,
  };
  if (!url.search) return tags;

  for (const [parameter, value] of url.searchParams) {
    // A link that was HTML-escaped twice arrives with "&amp;" between its parameters.
    const name = parameter.toLowerCase().replace(/^amp;/, '');
    const tag = TAG_OF_PARAMETER.get(name);
    if (tag) tags[tag] ??= cleanText(value.toLowerCase());
    // Any link out of Facebook has an fbclid, so a real advert id outranks it.
    else if (value && (tags.click ?? 'social') === 'social') tags.click = CLICK_IDS.get(name) ?? tags.click;
  }
  const present = [tags.source, tags.medium, tags.campaign, tags.term, tags.content].filter(Boolean);
  tags.joined = present.join(' / ') || null;
  return tags;
}
