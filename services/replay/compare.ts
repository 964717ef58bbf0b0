/** Says in words how a stored bucket differs from the one that the log gives. */
import type { NamedDimension } from '../../shared/catalogue';
import { COUNTERS, type Bucket } from '../rollup/bucket';
import { linesOf, SUMS, type Sheet } from '../rollup/sheet';
import { unionSize, type VisitorSet } from '../rollup/visitor-set';

export type Sheets = Map<NamedDimension, Sheet>;

/** One set may be written in several ways. Bytes that cannot be read are no set. */
function isSameSet(stored: Buffer, wanted: VisitorSet): boolean {
  try {
    return (
      stored.equals(wanted.bytes) ||
      (unionSize([stored]) === wanted.size && unionSize([stored, wanted.bytes]) === wanted.size)
    );
  } catch {
    return false;
  }
}

export function totalsFaults(stored: Bucket | undefined, wanted: Bucket | undefined): string[] {
  if (!stored || !wanted) return [stored ? 'the log has nothing in this bucket' : 'the bucket is missing'];
  const figure = (name: string, is: number, should: number): string[] =>
    is === should ? [] : [`${name} is ${is}, and the log gives ${should}`];
  return [
    ...(stored.to === wanted.to ? [] : ['the bucket ends at the wrong time']),
    ...COUNTERS.flatMap((name) => figure(name, stored.counts[name], wanted.counts[name])),
    ...(['visitors', 'converters'] as const).flatMap((name) =>
      stored[name].size === wanted[name].size && !isSameSet(stored[name].bytes, wanted[name])
        ? `its ${name} are not those of the log`
        : figure(name, stored[name].size, wanted[name].size),
    ),
  ];
}

function isSameSheet(stored: Sheet | undefined, wanted: Sheet | undefined): boolean {
  const lines = new Map(linesOf(stored).map((line) => [line.value, line]));
  return (
    (stored?.figures.values.length ?? 0) === (wanted?.figures.values.length ?? 0) &&
    linesOf(wanted).every((should) => {
      const is = lines.get(should.value);
      return (
        is?.set.size === should.set.size &&
        SUMS.every((name) => is[name] === should[name]) &&
        isSameSet(is.set.bytes, should.set)
      );
    })
  );
}

/** `read` may throw, on sheets that are damaged. */
export function sheetFaults(read: () => Sheets, wanted: Sheets): string[] {
  try {
    const stored = read();
    const wrong = [...new Set([...wanted.keys(), ...stored.keys()])].filter(
      (dimension) => !isSameSheet(stored.get(dimension), wanted.get(dimension)),
    );
    return wrong.length === 0 ? [] : [`its breakdown differs for ${wrong.sort().join(', ')}`];
  } catch {
    return ['its breakdowns cannot be read'];
  }
}
