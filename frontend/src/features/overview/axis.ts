import type { MetricFormat } from '../../../../shared/catalogue';

/** Every axis has this many steps, so that the left and the right one share their grid lines. */
const STEPS = 5;
const ROUND = [1, 2, 3, 4, 5, 6, 8];
const ROUND_SECONDS = [1, 2, 5, 10, 15, 20, 30, 60, 90, 120, 180, 300, 600, 900, 1800, 3600, 7200, 21_600];

export interface Axis {
  min: number;
  max: number;
  step: number;
}

function* roundSteps(format: MetricFormat): Generator<number> {
  if (format === 'duration') yield* ROUND_SECONDS;
  const finest = { count: 0, duration: 4, percent: -1, money: -2 }[format];
  for (let power = finest; ; power++) {
    for (const digit of power < 1 ? ROUND : [1, 1.5, ...ROUND.slice(1)]) yield digit * 10 ** power;
  }
}

/** The tightest axis of round steps that holds zero and every value, with `below` steps under zero if given. */
export function axisFor(values: number[], format: MetricFormat, below?: number): Axis {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  for (const step of low === high ? [1] : roundSteps(format)) {
    const min = 0 - (below ?? Math.ceil((0 - low) / step)) * step;
    if (min <= low && min + STEPS * step >= high) return { min, max: min + STEPS * step, step };
  }
  throw new Error('The steps never run out.');
}

/** Axes with zero at one height. Otherwise one refund would lift a series off the floor of the others. */
export function alignedAxes(series: { values: number[]; format: MetricFormat }[]): Axis[] {
  const own = series.map(({ values, format }) => axisFor(values, format));
  const below = Math.min(STEPS - 1, Math.max(...own.map(({ min, step }) => Math.round((0 - min) / step))));
  return series.map(({ values, format }) => axisFor(values, format, below));
}
