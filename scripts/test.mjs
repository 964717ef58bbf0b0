// `npm test`: sets up, builds, runs Jest and Playwright, and ends with the times and one line of counts.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from './lib/build.mjs';
import { install } from './lib/install.mjs';
import { run, tool } from './lib/run.mjs';
import { progress, readJson, script } from './lib/script.mjs';
import { jestCounts, playwrightCounts, total } from './lib/test-counts.mjs';
import { ensureChromium, ensureRedis } from './lib/test-programs.mjs';

/** @param {number} ms */
const clock = (ms) => `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;

script(async () => {
  if (process.argv.length > 2) {
    throw new Error(
      'npm test takes no arguments. To run some tests, use "npx jest PATH" or "npx playwright test PATH".',
    );
  }
  await install();
  await ensureRedis();
  await ensureChromium();
  await build();

  const reports = mkdtempSync(join(tmpdir(), 'footfall-reports-'));
  process.on('exit', () => rmSync(reports, { recursive: true, force: true }));
  const [jestReport, playwrightReport] = [join(reports, 'jest.json'), join(reports, 'playwright.json')];

  // One after the other: each runner keeps two cores busy by itself.
  const jestBegan = performance.now();
  progress('Running the unit and API tests');
  const jest = await run(tool('jest/bin/jest.js', '--json', `--outputFile=${jestReport}`), {
    show: true,
    env: { NODE_ENV: 'test' },
  });
  const playwrightBegan = performance.now();
  progress('Running the browser tests');
  const playwright = await run(tool('@playwright/test/cli.js', 'test', '--reporter=list,json'), {
    show: true,
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: playwrightReport },
  });

  const { passed, failed, skipped } = total([
    { ok: jest.ok, counts: existsSync(jestReport) ? jestCounts(readJson(jestReport)) : null },
    {
      ok: playwright.ok,
      counts: existsSync(playwrightReport) ? playwrightCounts(readJson(playwrightReport)) : null,
    },
  ]);
  const end = performance.now();
  console.log(
    `\nTook ${clock(end)}: set-up ${clock(jestBegan)}, unit and API tests ${clock(playwrightBegan - jestBegan)}, browser tests ${clock(end - playwrightBegan)}`,
  );
  console.log(`${passed} passed, ${failed} failed, ${skipped} skipped`);
  process.exitCode = failed ? 1 : 0;
});
