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

export function visitorSet(numbers: number[]): VisitorSet {
  if (numbers.length > 4 * LONGEST_LIST) return withBitmap(numbers, [], encode);
  const members = numbers.length > 1 ? [...new Set(numbers)] : numbers;
  return members.length > LONGEST_LIST ? withBitmap(members, [], encode) : asList(members);
}

export function union(sets: Buffer[]): VisitorSet {
  const { numbers, bitmaps } = sort(sets);
  return bitmaps.length === 0 ? visitorSet(numbers) : withBitmap(numbers, bitmaps, encode);
}

export function unionSize(sets: Buffer[]): number {
  const { numbers, bitmaps } = sort(sets);
  return withBitmap(numbers, bitmaps, ({ size }) => size);
}

function asList(members: number[]): VisitorSet {
  const bytes = Buffer.allocUnsafe(1 + 4 * members.length);
  bytes[0] = LIST;
  members.forEach((member, index) => bytes.writeUInt32LE(member, 1 + 4 * index));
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
  const all = new RoaringBitmap32(Uint32Array.from(numbers));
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
