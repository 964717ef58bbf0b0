/** How visitors find the site. */
import { type SectionPicker, sections } from './pages';
import { Random } from './random';
import type { Launch, Spike } from './rhythm';

export interface Source {
  referrer: string;
  /** The landing page's query, with its `?`. */
  query: string;
  landing: SectionPicker;
  /** How keen these visitors are, against an average of 1. It makes sources differ in what they earn. */
  intent: number;
}

type Draw = (random: Random, referrers: number) => Source;

const FRONT = sections({ home: 76, pricing: 6, features: 6, docs: 7, download: 5 });
const DEEP = sections({ article: 55, home: 24, docs: 14, pricing: 4, features: 3 });
const NEWS = sections({ changelog: 35, article: 45, pricing: 20 });
const HOME = sections({ home: 1 });

const from =
  (host: string, landing: SectionPicker, intent: number, ...queries: string[]): Draw =>
  (random) => ({
    referrer: host && (host.includes('://') ? host : `https://${host}/`),
    query: queries.length > 0 ? `?${queries[random.rank(queries.length)]}` : '',
    landing,
    intent,
  });

const utm = (source: string, medium: string, campaign: string, more = ''): string =>
  `utm_source=${source}&utm_medium=${medium}&utm_campaign=${campaign}${more}`;

const SEARCH_ADVERTS = [
  'notes+app',
  'team+wiki',
  'markdown+editor',
  'offline+notes',
  'meeting+notes+app',
].map((term) => utm('google', 'cpc', 'search-core', `&utm_term=${term}&gclid=generated`));
const SOCIAL_ADVERTS = ['carousel', 'short-video'].map((content) =>
  utm('linkedin', 'paid_social', 'teams', `&utm_content=${content}`),
);
const NEWSLETTERS = [
  utm('newsletter', 'email', 'product-update', '&utm_content=header-button'),
  utm('newsletter', 'email', 'weekly-tips', '&utm_content=footer-link'),
  utm('newsletter', 'email', 'annual-offer'),
];

const SITE_NAMES = 'devdigest toolshelf makerlog deskcraft plaintext remotework appfinder'.split(' ');

const longTail: Draw = (random, referrers) => {
  const rank = random.rank(referrers);
  const name = `${SITE_NAMES[rank % SITE_NAMES.length]}${Math.floor(rank / SITE_NAMES.length) || ''}`;
  // The reserved .example ending can be nobody's site, nor lie under the site's own domain.
  return {
    referrer: referrers > 0 ? `https://${name}.example/links` : '',
    query: '',
    landing: DEEP,
    intent: 0.9,
  };
};

const LAUNCHES: Record<Launch, Draw> = {
  'product-hunt': from('www.producthunt.com', HOME, 0.9, 'ref=producthunt'),
  'hacker-news': from('news.ycombinator.com', HOME, 0.55),
};

const pickFirst = Random.weighted<Draw>([
  [19, from('', FRONT, 1.1)],
  [24, from('www.google.com', DEEP, 0.95)],
  [1, from('www.google.de', DEEP, 0.95)],
  [1, from('android-app://com.google.android.googlequicksearchbox/', DEEP, 0.7)],
  [2.2, from('duckduckgo.com', DEEP, 1.1)],
  [1.8, from('www.bing.com', DEEP, 1)],
  [0.4, from('kagi.com', DEEP, 1.4)],
  [4, from('t.co', FRONT, 0.6)],
  [3.6, from('www.reddit.com', DEEP, 0.6)],
  [1.6, from('www.linkedin.com', FRONT, 1)],
  [1.2, from('bsky.app', DEEP, 0.7)],
  [1, LAUNCHES['hacker-news']],
  [0.5, LAUNCHES['product-hunt']],
  [2, from('www.youtube.com', FRONT, 1.1)],
  [3.4, from('github.com', FRONT, 1.1)],
  [3.6, from('chatgpt.com', DEEP, 1.5, 'utm_source=chatgpt.com')],
  [1.1, from('www.perplexity.ai', DEEP, 1.4)],
  [0.9, from('claude.ai', DEEP, 1.5)],
  [0.4, from('gemini.google.com', DEEP, 1.2)],
  [4.5, from('www.google.com', FRONT, 1.5, ...SEARCH_ADVERTS)],
  [1.6, from('www.linkedin.com', FRONT, 0.9, ...SOCIAL_ADVERTS)],
  [1.2, from('', HOME, 1.6, utm('podcast', 'podcast', 'sponsorship'))],
  [2, from('mail.google.com', NEWS, 1.7, ...NEWSLETTERS)],
  [16, longTail],
]);

const pickReturn = Random.weighted<Draw>([
  [55, from('', FRONT, 1.3)],
  [22, from('www.google.com', DEEP, 1.2)],
  [7, from('', NEWS, 1.7, ...NEWSLETTERS)],
  [4, from('mail.google.com', NEWS, 1.7, ...NEWSLETTERS)],
  [4, from('github.com', FRONT, 1.1)],
  [8, longTail],
]);

export function firstSource(random: Random, referrers: number, spike: Spike | null): Source {
  const draw = spike && random.chance(spike.share) ? LAUNCHES[spike.launch] : pickFirst(random);
  return draw(random, referrers);
}

export const returnSource = (random: Random, referrers: number): Source =>
  pickReturn(random)(random, referrers);
