import { InvalidArgumentError } from 'commander';

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

/** A time in milliseconds. `Infinity` is one that outlasted the wait. */
export const ms = (value: number): string =>
  Number.isFinite(value) ? `${whole(value)} ms` : 'over the wait';

export const times = (ratio: number): string => `${ratio < 100 ? ratio.toFixed(1) : whole(ratio)}×`;

export const megabytes = (bytes: number | null): string =>
  bytes === null ? 'not known here' : `${whole(bytes / 1e6)} MB`;

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;

export const median = (values: number[]): number => percentile(values, 0.5);

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Reads a flag's value. */
export function count(text: string): number {
  if (!/^[1-9][\d_,]*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text.replace(/\D/g, ''));
}

export const row = (...cells: string[]): void => console.log(cells.map((cell) => cell.padStart(16)).join(''));

export function delayRow(label: string, delays: number[]): void {
  row(
    label,
    whole(delays.length),
    ...[0.5, 0.95, 1].map((share) => `${whole(percentile(delays, share))} ms`),
  );
}
