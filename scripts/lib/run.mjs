// Runs other programs, and takes them along when this one is stopped.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './script.mjs';

const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/** @typedef {{ env?: NodeJS.ProcessEnv, show?: boolean, onSpawn?: (pid: number) => void }} RunOptions */

/**
 * Keeps the program's output to itself, unless `show` is set.
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export async function run([program = '', ...args], { env, show, onSpawn } = {}) {
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: show ? 'inherit' : ['ignore', 'pipe', 'pipe'],
    shell: process.platform === 'win32' && program === 'npm',
  });
  if (child.pid) onSpawn?.(child.pid);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));

  let interrupted = false;
  // Test runners clean up on SIGINT, and not on the others.
  const interrupt = () => (interrupted = child.kill('SIGINT') || true);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const [code] = await once(child, 'close');
    return { ok: code === 0, output: output.trim() };
  } catch {
    return { ok: false, output: `${program} is not installed.` };
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (interrupted && !process.listenerCount('SIGINT')) process.exit(130);
  }
}

/** The command for a script of an installed package. @param {string} path @param {string[]} args */
export const tool = (path, ...args) => [process.execPath, join(ROOT, 'node_modules', path), ...args];

/** @param {string} name */
export const isOnPath = (name) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));
