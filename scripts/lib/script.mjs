// What every script shares. Nothing in scripts/ may import a package before the install step.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { followNpm } from './processes.mjs';

export const ROOT = resolve(fileURLToPath(import.meta.url), '../../..');
/** An installed package comes built, with its dependencies. */
export const IS_CHECKOUT = !ROOT.split(sep).includes('node_modules');

/** @param {string} line */
export const progress = (line) => console.error(`· ${line}`);

/** @param {string} path From the root. @returns {any} */
export const readJson = (path) => JSON.parse(readFileSync(resolve(ROOT, path), 'utf8'));

/** Loads a module of the built server into this process. @param {string} path @returns {any} */
export const loadBuilt = (path) => createRequire(import.meta.url)(join(ROOT, 'dist/server', path));

/** The server needs `require()` of ES modules, which came with these versions. @param {string} version */
export function supportsNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
}

/** Runs a script's body, and shows a failure with no stack. @param {() => Promise<void>} body */
export function script(body) {
  if (!supportsNode(process.versions.node)) {
    console.error(`Footfall needs Node.js 20.19+ or 22.12+, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  followNpm();
  body().catch((error) => {
    console.error(
      error instanceof TypeError || error instanceof ReferenceError ? error.stack : error.message,
    );
    process.exit(1);
  });
}
