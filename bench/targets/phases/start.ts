/** Idle memory once the work has rested, then `npm start` on the full data folder, and idle memory after that. */
import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, ms } from '../../figures';
import type { Run } from '../run';

const STARTS = 3;

export async function measureStart(run: Run): Promise<void> {
  if (!run.state.sites) throw new Error('The sites are not loaded.');
  const memory = (run.results.memory ??= {});
  if (run.running?.isRunning()) {
    await run.rest(120);
    await sleep(run.lasting(45));
    memory.rested = run.running.residentMemory();
    run.say('Memory, idle after the work', megabytes(memory.rested));
  }
  const times: number[] = (run.results.startMs = []);
  while (times.length < STARTS) {
    await run.stopProduct();
    times.push((await run.product({ byNpm: true })).startMs);
    run.say('npm start, until ready', ms(times.at(-1)!));
  }
  await sleep(run.lasting(10));
  memory.started = run.running!.residentMemory();
  run.say('Memory, idle after a start', megabytes(memory.started));
}
