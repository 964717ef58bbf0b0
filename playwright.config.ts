import { execFileSync } from 'node:child_process';
import { defineConfig, devices } from '@playwright/test';
import { testLaunchOptions } from './e2e/setup/browser';

/** Playwright's global set-up is not told which projects run, so read that off the command line. */
function runsAppTests(args: string[]): boolean {
  const projects = args.flatMap((arg, i) =>
    args[i - 1] === '--project' ? [arg] : (/^--project=(.+)/.exec(arg)?.slice(1) ?? []),
  );
  if (projects.length) return projects.includes('app') || args.includes('app');
  const paths = args.filter((arg) => arg.includes('e2e/'));
  return !paths.length || paths.some((path) => !/e2e\/(tracker|connected)/.test(path));
}

const PRINT_FREE_PORT = `const s = net.createServer().listen(0, '127.0.0.1', () => {
  process.stdout.write(String(s.address().port));
  s.close();
})`;
// Workers load this file again, and inherit the address.
process.env.E2E_OWN_URL ??= `http://127.0.0.1:${execFileSync(process.execPath, ['-e', PRINT_FREE_PORT])}`;

const { E2E_BASE_URL, E2E_OWN_URL, E2E_OUTPUT_DIR, CI } = process.env;

// A page that stays open between tests keeps the app's compiled code. Its cookies, storage and routes are cleared.
const APP = { baseURL: E2E_BASE_URL || E2E_OWN_URL, reuseContext: true };

export default defineConfig({
  testMatch: '**/*.spec.ts',
  outputDir: E2E_OUTPUT_DIR || 'test-results',
  globalSetup: E2E_BASE_URL
    ? undefined
    : runsAppTests(process.argv)
      ? './e2e/setup/product.ts'
      : './e2e/setup/build.ts',
  forbidOnly: Boolean(CI),
  reporter: 'list',
  // One more than two cores can run, since a test also waits for the product's jobs.
  workers: 3,
  // These only end a test that hangs, so they are far above what a busy machine needs.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  // The device brings an ordinary user agent. Footfall drops HeadlessChrome as a bot.
  use: { ...devices['Desktop Chrome'], launchOptions: testLaunchOptions, screenshot: 'only-on-failure' },
  // The short tests come last, so that the workers end together.
  projects: [
    // Each worker would start that folder's product anew.
    { name: 'connected', testDir: 'e2e/connected', use: APP, workers: 1 },
    { name: 'app', testDir: 'e2e/app', use: APP },
    { name: 'tracker', testDir: 'e2e/tracker' },
  ],
});
