/** Gives each test a recording site, and fails it if the tracker lets an error reach the page. */
import { test as base, expect, type Page } from '@playwright/test';
import { testLaunchOptions } from '../../setup/browser';
import { Recorder } from './recorder';

/** Every host name leads to the test's own server, or nowhere. */
export const BROWSER_ARGS = [
  ...testLaunchOptions.args,
  '--no-proxy-server',
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP *localhost 127.0.0.1, MAP 127.8.9.10 127.0.0.1, MAP ::1 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

interface Fixtures {
  site: Recorder;
  /** What the tracker has written to the console. */
  messages: string[];
  /** Waits until all that the page has sent so far has arrived, so that a test can say "nothing more". */
  drain: () => Promise<void>;
}

/** Counts a tab's calls of `fetch` as they are made, and passes them on. */
function countFetches() {
  const original = fetch;
  const calls: Promise<unknown>[] = ((window as any).fetches = []);
  window.fetch = (...args) => {
    const call = original(...args);
    calls.push(call.catch(() => {}));
    // A promise of its own, so that a rejection the tracker leaves unhandled is still reported.
    return call.then((response) => response);
  };
}

export const test = base.extend<Fixtures>({
  launchOptions: [
    { ...testLaunchOptions, args: BROWSER_ARGS, ignoreDefaultArgs: ['--disable-back-forward-cache'] },
    { scope: 'worker' },
  ],
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = new Recorder();
    await site.start();
    await use(site);
    await site.stop();
  },
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.addInitScript(countFetches);
    await use(page);
    expect(errors).toEqual([]);
  },
  messages: async ({ page }, use) => {
    const messages: string[] = [];
    page.on('console', (message) => message.text().startsWith('Footfall:') && messages.push(message.text()));
    await use(messages);
  },
  drain: async ({ page }, use) => {
    await use(async () => {
      // Hiding the page sends a page view that is still waiting for its title.
      await setHidden(page, true);
      await page.evaluate('Promise.all(fetches).then(() => {})');
    });
  },
});

/** Playwright keeps every tab visible, so a change of tab has to be acted out. */
export const setHidden = (page: Page, hidden: boolean) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }, hidden);

/** Stops the page's clock and timers, which then move only by `page.clock.runFor`. */
export async function freezeClock(page: Page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

/** Waits until the browser has drawn, and so has reported scrolling and resizing. Works with a frozen clock. */
export const nextFrame = (page: Page) =>
  page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        const observer = new ResizeObserver(() => resolve(observer.disconnect()));
        observer.observe(document.documentElement);
      }),
  );

export { expect };
