/** Times Footfall's reports: the questions on both sites, and some more on the large one. */
import { DAY } from '../../../services/time/span';
import type { BenchSite } from '../../site';
import { calendar, datesOf } from '../../dates';
import { filterOn, footfallEngine, report } from '../footfall-engine';
import { ask, QUESTION_NAMES } from '../../questions';
import { FOOTFALL, FOOTFALL_SMALL } from '../results';
import type { Run } from '../run';
import { timeEngine } from '../time-engine';
import { describeTiming, timeCalls } from '../../timing';

function otherReports({ state: { span } }: Run, site: BenchSite): Record<string, () => Promise<unknown>> {
  const range = datesOf(span);
  const middleOf = (at: number): number => calendar.bucket('monthly', at).from + 15 * DAY;
  const midMonths = datesOf({ from: middleOf(span.from), to: middleOf(span.to - 16 * DAY) });
  const sawPricing = { ...range, ...filterOn('page', '/pricing') };
  return {
    'Dashboard, from mid-month to mid-month': () => ask(footfallEngine(site, midMonths), 'dashboard'),
    'Dashboard, page is /pricing': () => ask(footfallEngine(site, sawPricing), 'dashboard'),
    'Paths around /pricing': () => report(site, 'stats/paths', { ...range, page: '/pricing' }),
    'Weekly cohorts': () => report(site, 'stats/retention', { ...range, period: 'weekly' }),
    'A page of events': () => report(site, 'events', range),
  };
}

/** The baselines hold only the history, so the answers to compare must leave out what live phases have added since. */
async function askOfHistory(run: Run, site: BenchSite): Promise<void> {
  const { from, to } = run.state.span;
  const engine = footfallEngine(site, { from: calendar.format(from), to: calendar.format(to) });
  for (const question of QUESTION_NAMES) {
    const asked = run.results.asked?.[FOOTFALL]?.[question];
    if (asked) asked.answer = await ask(engine, question);
  }
}

export async function measureReports(run: Run): Promise<void> {
  const range = datesOf(run.state.span);
  const [small, large] = [await run.site('small'), await run.site('large')];
  await run.rest(10);
  // The filter first: it waits for the Parquet files, whose writing in the background would slow all else.
  await timeEngine(run, FOOTFALL, footfallEngine(large, range), ['filtered', 'funnel', 'dashboard']);
  await timeEngine(run, FOOTFALL_SMALL, footfallEngine(small, range), ['filtered', 'funnel', 'dashboard']);
  if (run.state.hasLiveEvents) await askOfHistory(run, large);

  const others = (run.results.others = {} as NonNullable<Run['results']['others']>);
  for (const [label, call] of Object.entries(otherReports(run, large))) {
    await run.attempt(label, async () => {
      others[label] = await timeCalls(call, run.lasting(2));
      run.say(label, describeTiming(others[label]));
    });
  }
}
