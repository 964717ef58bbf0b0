/** Turns a funnel's tallies into the figures that the API shows. */
import type { FunnelOutcome, Interval, SplitRow } from '../../shared/api/funnels';
import { ratio } from '../../shared/catalogue';
import { toMajor } from '../money/money';
import { rounded } from '../reports/metrics';
import { SECOND } from '../time/span';
import { differenceInterval, rateInterval, rateOf, scoreFor, type Trial } from './confidence';
import type { SplitTally, Tally } from './tallies';

const CONTROL = /^(control|original|baseline|a)$/i;

const percent = (fraction: number): number => rounded(100 * fraction);
const inPercent = ({ low, high }: Interval): Interval => ({ low: percent(low), high: percent(high) });
const seconds = (ms: number | null = null): number | null => (ms === null ? null : rounded(ms / SECOND));
const trialOf = ({ visitors }: Tally): Trial => ({
  entered: visitors[0]!,
  converted: visitors.at(-1)!,
});

export function outcomeOf(tally: Tally, currency: string): FunnelOutcome {
  const trial = trialOf(tally);
  return {
    steps: tally.visitors.map((visitors, index) => {
      const dropped = visitors - (tally.visitors[index + 1] ?? visitors);
      return {
        visitors,
        conversion_rate: percent(ratio(visitors, trial.entered)),
        dropped,
        drop_off_rate: percent(ratio(dropped, visitors)),
        median_seconds: index === 0 ? null : seconds(tally.medians[index]),
        revenue: toMajor(tally.revenue[index]!, currency),
      };
    }),
    conversion_rate: percent(rateOf(trial)),
    interval: inPercent(rateInterval(trial)),
    median_seconds: seconds(tally.medians[0]),
  };
}

/** `tallies` come largest first. Unless one is named, the baseline is a value such as "control", or the largest. */
export function splitRows(tallies: SplitTally[], currency: string, named?: string): SplitRow[] {
  const baseline =
    tallies.find(({ value }) => value === named) ??
    tallies.find(({ value }) => CONTROL.test(value ?? '')) ??
    tallies.find(({ value }) => value !== null) ??
    tallies[0];
  const z = scoreFor(tallies.length - 1);

  function differenceOf(trial: Trial, base: Trial): SplitRow['difference'] {
    const interval = differenceInterval(trial, base, z);
    const verdict = interval.low > 0 ? 'better' : interval.high < 0 ? 'worse' : 'unclear';
    return { points: percent(rateOf(trial) - rateOf(base)), ...inPercent(interval), verdict };
  }
  return tallies.map((tally) => ({
    value: tally.value,
    ...outcomeOf(tally, currency),
    difference: tally === baseline ? null : differenceOf(trialOf(tally), trialOf(baseline!)),
  }));
}
