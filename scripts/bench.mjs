// `npm run bench`
import { join } from 'node:path';
import { build } from './lib/build.mjs';
import { install } from './lib/install.mjs';
import { run } from './lib/run.mjs';
import { ROOT, script } from './lib/script.mjs';
import { ensureChromium } from './lib/test-programs.mjs';

script(async () => {
  await install();
  const words = process.argv.slice(2).join(' ');
  const skipsScreens = /--(backfill|flood|heavy|import|help|only(?!.*screens))/.test(words);
  if (!skipsScreens) await ensureChromium();
  await build();
  const main = join(ROOT, 'dist/server/bench/main.js');
  const { ok } = await run([process.execPath, main, ...process.argv.slice(2)], { show: true });
  process.exitCode = ok ? 0 : 1;
});
