import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

// The highest quality would add many seconds to a first `npm start`.
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Writes compressed copies of scripts and styles, which the server sends as they are. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir }, bundle) {
    for (const [name, file] of Object.entries(bundle)) {
      if (!/\.(js|css)$/.test(name)) continue;
      const content = file.type === 'chunk' ? file.code : file.source;
      writeFileSync(join(dir!, `${name}.br`), brotliCompressSync(content, BROTLI));
      writeFileSync(join(dir!, `${name}.gz`), gzipSync(content));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
  build: {
    outDir: '../dist/frontend',
    emptyOutDir: true,
    // Flags and fonts stay files, so a page fetches only those that it shows.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      output: {
        // By default each set of screens that share a module gets a file, and one screen needs dozens.
        codeSplitting: {
          groups: [
            { name: 'start', tags: ['$initial'] },
            { name: 'common', minShareCount: 3 },
          ],
        },
      },
    },
  },
});
