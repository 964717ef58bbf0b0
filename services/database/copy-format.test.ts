import fc from 'fast-check';
import { CopyChunk, copyLines, timestamp } from './copy-format';

test('any text is written as COPY reads it, across chunks', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom('a', '\t', '\n', '\r', '\\', 'é'), maxLength: 400, size: 'max' }),
    fc.nat(150_000).map((length) => 'é\\'.repeat(length)),
  );
  const escaped = (value: string | null) =>
    value?.replaceAll('\\', '\\\\').replaceAll('\t', '\\t').replaceAll('\n', '\\n').replaceAll('\r', '\\r') ??
    '\\N';
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.option(text), fc.option(text)), { maxLength: 4 }), (rows) => {
      const expected = rows.map((row) => `${row.map(escaped).join('\t')}\n`).join('');
      expect(Buffer.concat([...copyLines(rows)]).equals(Buffer.from(expected))).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('an instant reads as Date writes it', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e12, max: 2e14 }), fc.nat(90_000_000), (at, later) => {
      const chunk = new CopyChunk();
      for (const ms of [at, at + later]) chunk.field(ms, true);
      expect(String(chunk.take())).toBe(`${timestamp(at)}\t${timestamp(at + later)}\t`);
    }),
    { seed: 1 },
  );
});
