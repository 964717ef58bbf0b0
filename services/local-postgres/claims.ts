// Locks that survive kill -9. A claim is an empty file named after its process, and counts while that process lives.
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspectProcess } from './processes';

export type Release = () => void;

/** Adds this process to those that have a claim in `folder`. */
export function claim(folder: string): Release {
  mkdirSync(folder, { recursive: true });
  const birth = inspectProcess(process.pid)?.birth ?? '';
  const file = join(folder, `${process.pid}-${birth}-${randomBytes(4).toString('hex')}`);
  writeFileSync(file, '');
  return () => rmSync(file, { force: true });
}

/** The process id of each live claim. Clears away the others. */
export function claimants(folder: string): number[] {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).flatMap((name) => {
    const [pid, birth] = name.split('-');
    if (inspectProcess(Number(pid))?.birth === (birth ?? null)) return [Number(pid)];
    rmSync(join(folder, name), { force: true });
    return [];
  });
}

/** Becomes the only claimant, or returns `null` once `giveUp` says so. */
export async function claimAlone(folder: string, giveUp: () => boolean): Promise<Release | null> {
  for (;;) {
    // Claim first and look second, so that two contenders cannot both find the folder empty.
    const release = claim(folder);
    if (claimants(folder).length === 1) return release;
    release();
    if (giveUp()) return null;
    await sleep(20 + Math.random() * 80);
  }
}

/** Runs `work` while no other process runs any under the same `folder`. */
export async function exclusively<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await claimAlone(folder, () => false);
  try {
    return await work();
  } finally {
    release?.();
  }
}
