import { execFileSync } from 'node:child_process';
import { defineConfig, devices } from '@playwright/test';
import { launchOptions } from './bench/chromium';

/** Playwright's global set-up is not told which projects run, so read that off the command line. */
function runsAppTests(args: string[]): boolean {
  const projects = args.flatMap((arg, i) =>
    args[i - 1] === '--project' ? [arg] : (/^--project=(.+)/.exec(arg)?.slice(1) ?? []),
  );
  if (projects.length) return projects.some((name) => name !== 'tracker') || args.includes('app');
  const paths = args.filter((arg) => arg.includes('e2e/'));
  return !paths.length || paths.some((path) => !path.includes('e2e/tracker'));
}

const PRINT_FREE_PORT = `const s = net.createServer().listen(0, '127.0.0.1', () => {
  process.stdout.write(String(s.address().port));
  s.close();
})`;
// Workers load this file again, and inherit the address.
process.env.E2E_OWN_URL ??= `http://127.0.0.1:${execFileSync(process.execPath, ['-e', PRINT_FREE_PORT])}`;

const { E2E_BASE_URL, E2E_OWN_URL, E2E_OUTPUT_DIR, CI } = process.env;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  outputDir: E2E_OUTPUT_DIR || 'test-results',
  globalSetup: !E2E_BASE_URL && runsAppTests(process.argv) ? './e2e/setup/product.ts' : undefined,
  forbidOnly: Boolean(CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  // The device brings an ordinary user agent. Footfall drops HeadlessChrome as a bot.
  use: { ...devices['Desktop Chrome'], launchOptions, screenshot: 'only-on-failure' },
  projects: [
    { name: 'tracker', testDir: 'e2e/tracker' },
    { name: 'app', testDir: 'e2e/app', use: { baseURL: E2E_BASE_URL || E2E_OWN_URL } },
  ],
});
