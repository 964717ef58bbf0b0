/** chdb takes over 500 MB, so only the benchmark installs it, into a folder that git ignores. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../product';

const VERSION = '3.4.0';
const FOLDER = join(ROOT, '.bench', `chdb-${VERSION}`);
const MANIFEST = join(FOLDER, 'package.json');

interface Chdb {
  Session: new (folder: string) => { query(sql: string, format: string): string; close(): void };
}

export async function installChdb(): Promise<void> {
  // npm writes this file last.
  if (existsSync(join(FOLDER, 'node_modules/.package-lock.json'))) return;
  console.log(`  Installing chdb ${VERSION} into ${FOLDER}`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(MANIFEST, JSON.stringify({ dependencies: { chdb: VERSION } }));
  const flags = ['--prefix=.', '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund'];
  await promisify(execFile)('npm', ['install', ...flags], { cwd: FOLDER });
}

export const loadChdb = (): Chdb => createRequire(MANIFEST)('chdb') as Chdb;
