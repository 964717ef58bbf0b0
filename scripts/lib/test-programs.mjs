// Gets the two programs that only the tests and the benchmark need.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { isOnPath, run, tool } from './run.mjs';
import { progress } from './script.mjs';

/** @param {string} name Of both the package and its program. */
async function installWithApt(name) {
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) return false;
  progress(`Installing ${name} with apt`);
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  await run(['apt-get', 'update'], { env });
  await run(['apt-get', 'install', '-y', '--no-install-recommends', name], { env });
  return isOnPath(name);
}

/** Leaves redis-server on this process's PATH. */
export async function ensureRedis() {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'footfall/redis');
  process.env.PATH += delimiter + join(prefix, 'bin');
  if (isOnPath('redis-server') || (await installWithApt('redis-server'))) return;
  if (isOnPath('micromamba')) {
    progress('Downloading redis-server from conda-forge');
    await run([
      'micromamba',
      'create',
      '-y',
      '-p',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      'redis-server',
    ]);
    if (isOnPath('redis-server')) return;
  }
  throw new Error(
    'The tests need redis-server on the PATH. Install it with your package manager, then run them again.',
  );
}

export async function ensureChromium() {
  // The browser tests prefer this lighter build, and also run without it.
  if (!isOnPath('chromium-headless-shell')) await installWithApt('chromium-headless-shell');
  if (isOnPath('chromium') || isOnPath('google-chrome')) return;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath()) || (await installWithApt('chromium'))) return;
  progress("Downloading Playwright's Chromium");
  if ((await run(tool('@playwright/test/cli.js', 'install', 'chromium'))).ok) return;
  throw new Error(
    'The tests need chromium on the PATH. Install it with your package manager, then run them again.',
  );
}
