import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

// This file runs from its source in tests, and from dist/ otherwise.
function packageRoot(): string {
  let folder = __dirname;
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

export const PACKAGE_ROOT = packageRoot();
export const FRONTEND_DIR = join(PACKAGE_ROOT, 'dist', 'frontend');
export const TRACKER_DIR = join(PACKAGE_ROOT, 'dist', 'tracker');
