// Keeps two commands from installing or building in the same checkout at once.
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAlive } from './processes.mjs';
import { progress, ROOT } from './script.mjs';

const LOCK = join(ROOT, 'dist/.setup-lock');
/** No step takes this long, so an older lock names process ids that have been reused. */
const ABANDONED_MS = 10 * 60_000;

/** @returns {'held' | 'abandoned' | 'gone'} */
function lockState() {
  try {
    const age = Date.now() - statSync(LOCK).mtimeMs;
    const pids = readFileSync(LOCK, 'utf8').split(' ').filter(Boolean).map(Number);
    const live = pids.length ? pids.some((pid) => pid !== process.pid && isAlive(pid)) : age < 1000;
    return live && age < ABANDONED_MS ? 'held' : 'abandoned';
  } catch {
    return 'gone';
  }
}

/**
 * `work` names the programs that it starts, since they outlive a kill -9 of this one.
 * @param {(onSpawn: (pid: number) => void) => Promise<void>} work
 */
export async function withSetupLock(work) {
  mkdirSync(dirname(LOCK), { recursive: true });
  for (let tries = 0; ; tries++) {
    try {
      writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (tries === 2) progress('Waiting for another command that is setting up this folder');
    if (lockState() === 'abandoned') rmSync(LOCK, { force: true });
    else await sleep(200);
  }
  try {
    await work((pid) => appendFileSync(LOCK, ` ${pid}`));
  } finally {
    rmSync(LOCK, { force: true });
  }
}
