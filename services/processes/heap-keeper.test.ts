import { getHeapStatistics } from 'node:v8';
import { collect, HeapKeeper } from './heap-keeper';

afterEach(() => jest.restoreAllMocks());

test('a grown heap is collected once the process is quiet, and only once', async () => {
  const share = jest.spyOn(performance, 'eventLoopUtilization');
  const look = (utilization: number) => {
    share.mockReturnValue({ idle: 0, active: 0, utilization });
    return keeper.look();
  };
  const heapBytes = () => getHeapStatistics().total_physical_size;
  // Other tests' garbage would hide the growth.
  await collect();
  const keeper = new HeapKeeper();
  const held = Array.from({ length: 30 }, () => new Array(1_000_000).fill(0.5));

  expect(await look(0.9)).toBe(false);
  const before = heapBytes();
  held.length = 0;
  expect(await look(0.01)).toBe(true);
  expect(heapBytes()).toBeLessThan(before - 200e6);
  expect(await look(0.01)).toBe(false);
});
