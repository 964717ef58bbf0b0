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

/** The tightest axis of round steps that holds zero and every value. */
export function axisFor(values: number[], format: MetricFormat): Axis {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  if (low === high) return { min: 0, max: STEPS, step: 1 };
  for (const step of roundSteps(format)) {
    const min = Math.floor(low / step) * step;
    if (min + STEPS * step >= high) return { min, max: min + STEPS * step, step };
  }
  throw new Error('The steps never run out.');
}
