import { gatherReads } from './gather-reads';

test('look-ups share a query, but never one that has begun, and a failure does not stay', async () => {
  const asked: string[][] = [];
  let late: Promise<unknown> | undefined;
  const find = gatherReads(0, async (keys) => {
    const round = asked.push(keys);
    late ??= find('a');
    if (keys.includes('fails')) throw new Error('down');
    return new Map([['a', round]]);
  });
  expect(await Promise.all([find('a'), find('b'), find('a')])).toEqual([1, undefined, 1]);
  expect(await late).toBe(2);
  await expect(find('fails')).rejects.toThrow('down');
  expect(await find('a')).toBe(4);
  expect(asked).toEqual([['a', 'b'], ['a'], ['fails'], ['a']]);
});
