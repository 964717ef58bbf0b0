import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Duck } from './duck';

const dataDir = mkdtempSync(join(tmpdir(), 'footfall-duck-'));
const duck = new Duck({ dataDir, observability: { reportMemoryMb: 200 } } as any);
afterAll(async () => {
  await duck.onApplicationShutdown();
  rmSync(dataDir, { recursive: true });
});

const ROWS = 10_000_000;
const count = (value: string) =>
  duck.session(async (session) => {
    let rows = 0;
    for await (const [column] of session.numbers(`SELECT (${value})::DOUBLE FROM range(${ROWS})`))
      rows += column!.length;
    return rows;
  });

test('a stream gives every row, and one that fails late does not seem to have ended', async () => {
  expect(await count('range')).toBe(ROWS);
  await expect(count(`CASE WHEN range = ${ROWS - 5} THEN error('late') ELSE range END`)).rejects.toThrow(
    'late',
  );
});
