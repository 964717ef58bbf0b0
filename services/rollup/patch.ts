/**
 * Replaces some visitors' share of a bucket. Every figure is a sum over visitors, and no set holds one twice, so
 * the stored bucket, less their old share and with their new one, is what counting all of it again would give.
 */
import type { NamedDimension } from '../../shared/catalogue';
import { COUNTERS, sumCounts, type Bucket } from './bucket';
import { linesOf, sheetOf, SUMS, type Line, type Sheet } from './sheet';
import { exchanged, NOBODY } from './visitor-set';

export interface Share {
  bucket: Bucket | undefined;
  sheets: Map<NamedDimension, Sheet> | undefined;
}

export interface Patched {
  bucket: Bucket;
  sheets: Map<NamedDimension, Sheet>;
}

const NO_FACTS = { counts: sumCounts([]), visitors: NOBODY, converters: NOBODY };
const NO_LINE: Line = { value: null, set: NOBODY, pageviews: 0, events: 0, revenue: 0, worth: 0 };

const byValue = (sheet: Sheet | undefined): Map<string | null, Line> =>
  new Map(linesOf(sheet).map((line) => [line.value, line]));

function patchedSheet(stored?: Sheet, before?: Sheet, after?: Sheet): Sheet | undefined {
  const [lines, old, fresh] = [byValue(stored), byValue(before), byValue(after)];
  for (const value of new Set([...old.keys(), ...fresh.keys()])) {
    const [was, is] = [old.get(value) ?? NO_LINE, fresh.get(value) ?? NO_LINE];
    const line = { ...(lines.get(value) ?? NO_LINE), value };
    const others = line.set.size - was.set.size;
    line.set = exchanged(line.set, was.set, is.set);
    for (const name of SUMS) line[name] += is[name] - was[name];
    if (others < 0 || line.set.size !== others + is.set.size) return undefined;
    if (fresh.has(value) || others > 0 || line.revenue !== 0) lines.set(value, line);
    else lines.delete(value);
  }
  return sheetOf([...lines.values()]);
}

/**
 * Nothing, if the stored bucket cannot have held `before`. A value that only money gives a line loses it at 0, so
 * the shares must cover every visitor with an amount that is not positive.
 */
export function patched(stored: Patched, before: Share, after: Share): Patched | undefined {
  const [was, is] = [before.bucket ?? NO_FACTS, after.bucket ?? NO_FACTS];
  const bucket = { ...stored.bucket, counts: { ...stored.bucket.counts } };
  for (const name of COUNTERS) bucket.counts[name] += is.counts[name] - was.counts[name];
  for (const name of ['visitors', 'converters'] as const) {
    bucket[name] = exchanged(stored.bucket[name], was[name], is[name]);
    if (bucket[name].size !== stored.bucket[name].size - was[name].size + is[name].size) return undefined;
  }

  const sheets = new Map(stored.sheets);
  for (const dimension of new Set([...(before.sheets?.keys() ?? []), ...(after.sheets?.keys() ?? [])])) {
    const sheet = patchedSheet(
      sheets.get(dimension),
      before.sheets?.get(dimension),
      after.sheets?.get(dimension),
    );
    if (!sheet) return undefined;
    sheets.set(dimension, sheet);
  }
  return { bucket, sheets };
}
