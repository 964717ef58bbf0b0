/** The pages of a made-up note-taking app, and the ways between them. */
import { Random } from './random';

/** `article` stands for the whole long tail. */
export type Section =
  'home' | 'features' | 'pricing' | 'docs' | 'download' | 'changelog' | 'signup' | 'article';

export interface Page {
  section: Section;
  path: string;
  title: string;
}

const words = (text: string): string[] => text.split(' ');
const FORMS = ['/blog/%-guide', '/templates/%', '/blog/better-%', '/docs/recipes/%', '/blog/%-mistakes'];
const TOPICS = words(
  'meeting-notes weekly-review project-planning daily-journal reading-list team-wiki research-notes ' +
    'release-notes one-on-ones retrospectives study-notes decision-logs onboarding user-interviews ' +
    'road-maps standups checklists travel-plans design-briefs habit-tracking book-notes goal-setting runbooks',
);
const DOCS = words('getting-started sync keyboard-shortcuts import sharing api markdown offline billing');

function pageAt(section: Section, path: string): Page {
  const name = path.slice(path.lastIndexOf('/') + 1).replaceAll('-', ' ') || 'home';
  return { section, path, title: `${name.charAt(0).toUpperCase()}${name.slice(1)} · Acme Notes` };
}

/** The two lists' lengths share no factor, so every pair comes up once before threads take over. */
function articlePath(rank: number): string {
  const topic = TOPICS[rank % TOPICS.length]!;
  return rank < FORMS.length * TOPICS.length
    ? FORMS[rank % FORMS.length]!.replace('%', topic)
    : `/community/${topic}-${1000 + rank}`;
}

export function pageIn(section: Section, random: Random, articles: number): Page {
  if (section === 'article' && articles > 0) return pageAt(section, articlePath(random.rank(articles)));
  if (section === 'docs') return pageAt(section, `/docs/${DOCS[random.rank(DOCS.length)]}`);
  return pageAt(section, section === 'home' || section === 'article' ? '/' : `/${section}`);
}

export const WELCOME = pageAt('docs', '/welcome');
export const THANK_YOU = pageAt('docs', '/thank-you');

export type SectionPicker = (random: Random) => Section;

export const sections = (weights: Partial<Record<Section, number>>): SectionPicker =>
  Random.weighted(Object.entries(weights).map(([section, weight]) => [weight, section as Section]));

export const NEXT_SECTION: Record<Section, SectionPicker> = {
  home: sections({ features: 30, pricing: 22, article: 18, docs: 12, download: 8, signup: 5, changelog: 5 }),
  features: sections({ pricing: 30, article: 22, docs: 18, home: 12, download: 10, signup: 8 }),
  pricing: sections({ signup: 25, features: 25, home: 20, docs: 20, article: 10 }),
  docs: sections({ docs: 50, article: 22, home: 10, pricing: 7, download: 6, changelog: 5 }),
  download: sections({ docs: 50, home: 20, signup: 15, changelog: 15 }),
  changelog: sections({ home: 35, docs: 30, download: 20, features: 15 }),
  signup: sections({ pricing: 30, home: 40, features: 30 }),
  article: sections({ article: 58, home: 20, features: 10, docs: 6, pricing: 6 }),
};
