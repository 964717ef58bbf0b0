/** Seeded dice: a counter passed through an integer hash. Not for secrets. */

function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export class Random {
  private counter: number;
  private readonly key: number;

  constructor(seed: number, stream: number) {
    this.key = scramble(scramble(seed + 1) ^ stream);
    this.counter = scramble(stream);
  }

  /** A function that draws from `choices` in proportion to their weights. */
  static weighted<Value>(choices: readonly (readonly [number, Value])[]): (random: Random) => Value {
    const total = choices.reduce((sum, [weight]) => sum + weight, 0);
    return (random) => {
      let left = random.next() * total;
      return (choices.find(([weight]) => (left -= weight) < 0) ?? choices[0]!)[1];
    };
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    return (scramble(scramble(this.counter) ^ this.key) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  between(low: number, high: number): number {
    return low + this.below(high - low);
  }

  pick<Value>(list: readonly Value[]): Value {
    return list[this.below(list.length)]!;
  }

  /** Up or down, so that the mean stays `value`. */
  round(value: number): number {
    return Math.floor(value + this.next());
  }

  /** A waiting time: mostly short, now and then long. */
  wait(mean: number): number {
    return Math.floor(-Math.log(1 - this.next()) * mean);
  }

  /** A place in a long tail: Zipf's law, with a floor so that the far end is reached too. */
  rank(size: number): number {
    return this.chance(0.25) ? this.below(size) : Math.floor((size + 1) ** this.next()) - 1;
  }
}
