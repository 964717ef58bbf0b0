/** What every engine is asked, and how: the dashboard's six queries in turn, and the funnel. */
import { timeCalls, timed, type Timing } from './timing';

export const CARDS = ['page', 'referrer', 'country', 'browser'] as const;
export type Card = (typeof CARDS)[number];
export const TOP_ROWS = 10;

/** Views of the pages, the event, then a payment, within so many days. */
export const FUNNEL = { pages: ['/', '/pricing', '/signup'], event: 'signup', days: 30 };

export const FIGURE_NAMES = [
  'visitors',
  'pageviews',
  'events_count',
  'sessions',
  'bounce_rate',
  'session_time',
  'conversions',
  'revenue',
] as const;
export type Figures = Record<(typeof FIGURE_NAMES)[number], number>;

export interface Engine {
  summary(device?: string): Promise<Figures>;
  /** By date. Days on which nothing happened may be left out. */
  series(device?: string): Promise<Record<string, Figures>>;
  top(card: Card, device?: string): Promise<{ value: string | null; visitors: number; pageviews: number }[]>;
  funnel(): Promise<number[]>;
}

/** Each part's answer by its name. */
export type Answer = Record<string, unknown>;
type Parts = Record<string, () => Promise<unknown>>;

const dashboard = (engine: Engine, device?: string): Parts => ({
  summary: () => engine.summary(device),
  series: () => engine.series(device),
  ...Object.fromEntries(CARDS.map((card) => [card, () => engine.top(card, device)])),
});

export const QUESTIONS = {
  dashboard: { label: 'Dashboard', parts: (engine: Engine): Parts => dashboard(engine) },
  filtered: {
    label: 'Dashboard, mobile only',
    parts: (engine: Engine): Parts => dashboard(engine, 'mobile'),
  },
  funnel: { label: 'Five-step funnel', parts: (engine: Engine): Parts => ({ steps: () => engine.funnel() }) },
};
export type Question = keyof typeof QUESTIONS;
export const QUESTION_NAMES = Object.keys(QUESTIONS) as Question[];

export interface Asked extends Timing {
  /** The times of each part, from the first call on. */
  parts: Record<string, number[]>;
  answer: Answer;
}

export async function ask(engine: Engine, question: Question, into: Asked['parts'] = {}): Promise<Answer> {
  const answer: Answer = {};
  for (const [name, part] of Object.entries(QUESTIONS[question].parts(engine))) {
    (into[name] ??= []).push(await timed(async () => (answer[name] = await part())));
  }
  return answer;
}

export async function timeQuestion(engine: Engine, question: Question, budgetMs: number): Promise<Asked> {
  const parts: Asked['parts'] = {};
  let answer: Answer = {};
  const timing = await timeCalls(async () => (answer = await ask(engine, question, parts)), budgetMs);
  return { ...timing, parts, answer };
}
