/**
 * Sets of visitor numbers, as stored. The first byte names the form: a roaring bitmap in the portable format, or
 * for the many tiny sets of the long tail, a plain list of little-endian 32-bit numbers.
 */
import { RoaringBitmap32 } from 'roaring-wasm';

export interface VisitorSet {
  size: number;
  bytes: Buffer;
}

const LIST = 0;
const ROARING = 1;
const LONGEST_LIST = 32;

export const NOBODY: VisitorSet = { size: 0, bytes: Buffer.of(LIST) };

export function visitorSet(numbers: number[]): VisitorSet {
  if (numbers.length > 4 * LONGEST_LIST) return withBitmap(numbers, [], encode);
  const members = numbers.length > 1 ? [...new Set(numbers)] : numbers;
  return members.length > LONGEST_LIST ? withBitmap(members, [], encode) : asList(members);
}

export function union(sets: Buffer[]): VisitorSet {
  const { numbers, bitmaps } = sort(sets);
  return bitmaps.length === 0 ? visitorSet(numbers) : withBitmap(numbers, bitmaps, encode);
}

/** `set` without the members of `leaving`, and then with those of `joining`. */
export function exchanged(set: VisitorSet, leaving: VisitorSet, joining: VisitorSet): VisitorSet {
  if (leaving.bytes.equals(joining.bytes)) return set;
  if (leaving.size === 0) return union([set.bytes, joining.bytes]);
  const gone = new Set(membersOf(leaving));
  if (set.bytes[0] === LIST)
    return visitorSet([...membersOf(set).filter((member) => !gone.has(member)), ...membersOf(joining)]);
  return withBitmap([], [set.bytes.subarray(1)], (bitmap) => {
    bitmap.removeMany(gone);
    bitmap.addMany(membersOf(joining));
    return encode(bitmap);
  });
}

function membersOf({ bytes }: VisitorSet): number[] {
  const { numbers, bitmaps } = sort([bytes]);
  return bitmaps.length === 0 ? numbers : withBitmap([], bitmaps, (bitmap) => bitmap.toArray());
}

export function unionSize(sets: Buffer[]): number {
  const { numbers, bitmaps } = sort(sets);
  return withBitmap(numbers, bitmaps, ({ size }) => size);
}

function asList(members: number[]): VisitorSet {
  const bytes = Buffer.allocUnsafe(1 + 4 * members.length);
  bytes[0] = LIST;
  for (let index = 0; index < members.length; index++) bytes.writeUInt32LE(members[index]!, 1 + 4 * index);
  return { size: members.length, bytes };
}

function encode(bitmap: RoaringBitmap32): VisitorSet {
  if (bitmap.size <= LONGEST_LIST) return asList(bitmap.toArray());
  bitmap.runOptimize();
  return { size: bitmap.size, bytes: Buffer.concat([Buffer.of(ROARING), bitmap.serialize('portable')]) };
}

function sort(sets: Buffer[]): { numbers: number[]; bitmaps: Buffer[] } {
  const numbers: number[] = [];
  const bitmaps: Buffer[] = [];
  for (const set of sets) {
    if (set[0] === ROARING) bitmaps.push(set.subarray(1));
    else for (let at = 1; at < set.length; at += 4) numbers.push(set.readUInt32LE(at));
  }
  return { numbers, bitmaps };
}

/** Bitmaps live in WebAssembly memory, so each is freed here rather than left to the garbage collector. */
function withBitmap<Result>(
  numbers: number[],
  bitmaps: Buffer[],
  use: (all: RoaringBitmap32) => Result,
): Result {
  // In order, each is appended. Out of order, each would be inserted by moving those after it.
  const all = new RoaringBitmap32(new Uint32Array(numbers).sort());
  try {
    for (const bytes of bitmaps) {
      const part = RoaringBitmap32.deserialize(bytes, 'portable');
      all.orInPlace(part);
      part.dispose();
    }
    return use(all);
  } finally {
    all.dispose();
  }
}
