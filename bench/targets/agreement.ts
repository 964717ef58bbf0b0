/** Holds each exact baseline's answers equal to Footfall's, and measures how far the estimates are off. */
import { ESTIMATES } from '../baselines/clickhouse';
import { sum, whole } from '../figures';
import { QUESTION_NAMES } from '../questions';
import { FOOTFALL, FOOTFALL_SMALL, type Results } from './results';
import type { Run } from './run';

/** Footfall rounds ratios to four decimals. */
const ROUNDING = 0.000051;

type Pair = [path: string, ours: unknown, theirs: unknown];
type Questions = NonNullable<Results['asked']>[string];

const isTree = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The leaves of both. One that is missing counts as 0, as do the figures of a day with no row. */
function* pairs(path: string, ours: unknown, theirs: unknown): Generator<Pair> {
  if (!isTree(ours) && !isTree(theirs))
    return yield [path, ours === undefined ? 0 : ours, theirs === undefined ? 0 : theirs];
  const [left, right] = [ours, theirs].map((side) => (isTree(side) ? side : {}));
  for (const key of Object.keys({ ...left, ...right }))
    yield* pairs(`${path}.${key}`, left![key], right![key]);
}

const pairsOf = (ours: Questions, theirs: Questions): Pair[] =>
  QUESTION_NAMES.filter((name) => ours[name] && theirs[name]).flatMap((name) => [
    ...pairs(name, ours[name]!.answer, theirs[name]!.answer),
  ]);

const differs = ([, ours, theirs]: Pair): boolean =>
  typeof ours === 'number' && typeof theirs === 'number'
    ? !(Math.abs(ours - theirs) <= ROUNDING)
    : ours !== theirs;

/** Of the rows that name the same value, since estimates may change the order of a top list. */
function describeError(all: Pair[]): string {
  const moved = new Set(all.filter(differs).map(([path]) => path));
  const errors = all
    .filter(
      ([path, ours]) => path.endsWith('.visitors') && ours && !moved.has(path.replace(/visitors$/, 'value')),
    )
    .map(([, ours, theirs]) => Math.abs(Number(theirs) / Number(ours) - 1));
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  return `${whole(errors.length)} counts of visitors are off by ${percent(sum(errors) / errors.length)} on average, and ${percent(Math.max(...errors))} at most`;
}

export async function checkAgreement(run: Run): Promise<void> {
  const { [FOOTFALL]: ours, ...others } = run.results.asked ?? {};
  if (!ours) return;
  const steps = ours.funnel?.answer.steps as number[] | undefined;
  if (steps) run.say("Visitors of the funnel's steps", steps.map(whole).join(' > '));

  const agreement: Record<string, string> = (run.results.agreement = {});
  for (const [name, theirs] of Object.entries(others)) {
    // Pings lengthen visits, and the baselines do not store them.
    const all = pairsOf(ours, theirs).filter(([path]) => !(run.state.pings && path.endsWith('session_time')));
    if (name === FOOTFALL_SMALL || all.length === 0) continue;
    const wrong = name === ESTIMATES ? [] : all.filter(differs);
    if (name === ESTIMATES) agreement[name] = describeError(all);
    else if (wrong.length === 0) agreement[name] = `All ${whole(all.length)} figures are equal`;
    else agreement[name] = `${whole(wrong.length)} of ${whole(all.length)} figures differ`;
    run.say(name, agreement[name]);
    for (const [path, own, other] of wrong.slice(0, 10))
      run.say(`  ${path}`, `Footfall ${own}, ${name} ${other}`);
    if (wrong.length > 0) run.failures.push(`${name}'s answers`);
  }
  // A funnel that runs dry early would be quick for the wrong reason.
  if (steps?.includes(0)) throw new Error('Nobody completed the funnel. Load more events.');
}
