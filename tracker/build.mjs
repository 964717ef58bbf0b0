/** Builds the tracker into dist/tracker/script.js, and fails if it outgrows its budget. */
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { minify } from 'terser';
import { build } from 'vite';

const MAX_GZIPPED_BYTES = 2000;
const OUTPUT = new URL('../dist/tracker/script.js', import.meta.url);

/** @returns {Promise<string>} The source files as one classic script. */
async function bundle() {
  const result = await build({
    configFile: false,
    logLevel: 'warn',
    root: fileURLToPath(new URL('.', import.meta.url)),
    build: {
      lib: { entry: 'src/main.ts', formats: ['iife'], name: 'footfall' },
      target: 'es2020',
      minify: false,
      write: false,
    },
  });
  const [first] = [result].flat();
  if (!first || !('output' in first)) throw new Error('Vite returned no bundle for the tracker.');
  return first.output[0].code;
}

const { code } = await minify(await bundle(), { ecma: 2020, compress: { passes: 3, unsafe_arrows: true } });
if (!code) throw new Error('Terser returned no code for the tracker.');

const gzipped = gzipSync(code).length;
console.log(`Tracker: ${Buffer.byteLength(code)} bytes, ${gzipped} gzipped (limit ${MAX_GZIPPED_BYTES}).`);
if (gzipped > MAX_GZIPPED_BYTES) {
  console.error(`The tracker is ${gzipped - MAX_GZIPPED_BYTES} bytes over its limit, and was not written.`);
  process.exit(1);
}
await mkdir(new URL('.', OUTPUT), { recursive: true });
// Renamed into place, so that a running server never reads half a script.
const draft = new URL(`script.${process.pid}.tmp`, OUTPUT);
await writeFile(draft, code);
await rename(draft, OUTPUT);
