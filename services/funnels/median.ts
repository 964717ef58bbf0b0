/** Sorting a sample first tells between which two values the middle lies, so that only those need sorting. */
const SAMPLE = 2000;
/** Over four standard deviations of the sample's middle. */
const MARGIN = 100;

const sorted = (values: number[]): Float64Array => new Float64Array(values).sort();

export function median(values: number[]): number | null {
  if (values.length === 0) return null;
  const middleOf = (near: Float64Array, below: number): number =>
    (near[((values.length - 1) >> 1) - below]! + near[(values.length >> 1) - below]!) / 2;

  if (values.length > 2 * SAMPLE) {
    const sample = sorted(
      Array.from({ length: SAMPLE }, (_, index) => values[Math.floor((index * values.length) / SAMPLE)]!),
    );
    const [least, most] = [sample[SAMPLE / 2 - MARGIN]!, sample[SAMPLE / 2 + MARGIN]!];
    const near: number[] = [];
    let below = 0;
    for (const value of values) {
      if (value < least) below++;
      else if (value <= most) near.push(value);
    }
    // Not a number if the sample misled.
    const middle = middleOf(sorted(near), below);
    if (!Number.isNaN(middle)) return middle;
  }
  return middleOf(sorted(values), 0);
}
