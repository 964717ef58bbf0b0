/** From another tool's source, medium and campaign to Footfall's traffic dimensions. */
import { groupChannel } from '../../enrich/steps/channel-group';
import { readReferrer } from '../../enrich/steps/referrer';
import type { Values } from '../../reports/imported/figures';
import { known } from '../names';

export type Traffic = Partial<
  Record<'source' | 'referrer' | 'utm_source' | 'medium' | 'campaign' | 'term' | 'content', string>
>;

const NO_PAGE = new URL('https://site.invalid');

/** Both tools name well-known referrers, where Footfall has their host. */
const HOSTS = new Map([
  ...'google bing duckduckgo yahoo baidu facebook instagram linkedin reddit youtube github pinterest chatgpt'
    .split(' ')
    .map((name): [string, string] => [name, `${name}.com`]),
  ['yahoo!', 'yahoo.com'],
  ['yandex', 'yandex.ru'],
  ['ecosia', 'ecosia.org'],
  ['twitter', 't.co'],
  ['hacker news', 'news.ycombinator.com'],
]);

/** Google fills these in for a visit without tags. */
const UNTAGGED_MEDIUM = /^(organic|referral)$/;
const UNTAGGED_CAMPAIGN = /^\((organic|referral|cross-network)\)$/;

/** Only the dimensions that the given columns can tell. Plausible has `utm_source` apart from `source`. */
export function trafficValues(given: Traffic): Values {
  const tag = (name: keyof Traffic): string | null => known(given[name] ?? '')?.toLowerCase() ?? null;
  const [named, saidMedium, term, content] = [tag('source'), tag('medium'), tag('term'), tag('content')];
  const campaign = UNTAGGED_CAMPAIGN.test(tag('campaign') ?? '') ? null : tag('campaign');
  const hasOwnTags = 'utm_source' in given;
  const medium = hasOwnTags || campaign || !UNTAGGED_MEDIUM.test(saidMedium ?? '') ? saidMedium : null;
  const source = hasOwnTags ? tag('utm_source') : medium || campaign ? named : null;
  const referrer = readReferrer(
    tag('referrer') ?? (source ? null : (HOSTS.get(named ?? '') ?? named)),
    NO_PAGE,
    [],
  );
  const joined = [source, medium, campaign, term, content].filter(Boolean).join(' / ') || null;
  const ref = source || referrer ? null : named;
  const hasTags = hasOwnTags || ('source' in given && 'medium' in given);

  return {
    ...('source' in given && {
      referrer: referrer?.name ?? null,
      channel: source ?? referrer?.name ?? named,
    }),
    ...(hasTags && {
      utm_source: source,
      channel_group: groupChannel(
        { source, medium: saidMedium, campaign, term, content, ref, joined, click: null },
        referrer,
      ),
    }),
    ...(hasTags && 'campaign' in given && { campaign: joined && known(joined) }),
    ...('medium' in given && { utm_medium: medium }),
    ...('campaign' in given && { utm_campaign: campaign }),
    ...('term' in given && { utm_term: term }),
    ...('content' in given && { utm_content: content }),
  };
}
