/**
 * Keeps the JavaScript heap near what is in use. Left alone, V8 lets it grow to four times that on a machine with
 * much memory, and a process that then falls quiet may never collect again.
 */
import { Session } from 'node:inspector/promises';
import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { Repeater } from '../time/repeater';
import { SECOND } from '../time/span';

/** How far past its live size the heap may grow before the next full collection. */
const GROWTH_PERCENT = 200;
/** Under a lower limit V8 allows less growth than that by itself. */
const LARGE_HEAP_BYTES = 2 ** 31;
const LOOK_MS = 5 * SECOND;
/** The share of the time that a quiet process spends running. */
const QUIET_SHARE = 0.05;
/** Less is not worth a pause. */
const WORTH_BYTES = 64e6;

/** Without the young generation, which any light load fills, and which shrinks by itself. */
const heapBytes = (): number =>
  getHeapSpaceStatistics().reduce(
    (sum, space) => sum + (space.space_name.startsWith('new_') ? 0 : space.physical_space_size),
    0,
  );

/** Unlike `gc()`, this needs no flag at start, and gives the freed pages back. The session opens no port. */
export async function collect(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // V8 may still hold the lock under which it answered.
  setImmediate(() => session.disconnect());
}

export class HeapKeeper {
  private lastLook = performance.eventLoopUtilization();
  private leastBytes = heapBytes();

  /** For the rest of the process's life. */
  static start(): void {
    if (getHeapStatistics().heap_size_limit >= LARGE_HEAP_BYTES)
      setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
    const keeper = new HeapKeeper();
    new Repeater('heap', LOOK_MS, async () => void (await keeper.look())).start();
  }

  /** Collects if the heap has grown, and the process has been quiet since the last look. Says whether it did. */
  async look(): Promise<boolean> {
    const { utilization } = performance.eventLoopUtilization(this.lastLook);
    this.leastBytes = Math.min(this.leastBytes, heapBytes());
    const isDue = utilization < QUIET_SHARE && heapBytes() > this.leastBytes + WORTH_BYTES;
    if (isDue) {
      await collect();
      this.leastBytes = heapBytes();
    }
    this.lastLook = performance.eventLoopUtilization();
    return isDue;
  }
}
