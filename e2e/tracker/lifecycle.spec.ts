/**
 * The real back/forward cache and real prerendering. Playwright's connection turns off or
 * hides these, so Chromium runs on its own here, and the pages drive themselves.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../bench/chromium';
import { BROWSER_ARGS, expect, test as base } from './support/fixtures';
import { STUB } from './support/recorder';

const test = base.extend<{ open: (url: string) => void }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  open: async ({}, use) => {
    const profile = await mkdtemp(join(tmpdir(), 'footfall-chromium-'));
    let close = async () => {};
    await use((url) => {
      const browser = spawn(
        launchOptions.executablePath ?? chromium.executablePath(),
        [
          ...BROWSER_ARGS,
          ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
          '--headless',
          '--disable-gpu',
          '--no-first-run',
          '--disable-background-networking',
          '--disable-component-update',
          `--user-data-dir=${profile}`,
          url,
        ],
        { stdio: 'ignore' },
      );
      const exited = once(browser, 'exit');
      close = async () => {
        browser.kill();
        await exited;
      };
    });
    await close();
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  },
});

/** `note` tells the test something, and `noted` waits for a note from the test or another page. */
const HELPERS = `<script>
  const note = (text) => fetch('/note?' + text);
  const noted = async (text) => {
    while (!(await (await fetch('/notes')).json()).includes(text)) await new Promise((r) => setTimeout(r, 50));
  };
</script>`;

for (const manual of [false, true]) {
  const also = manual ? ', also when the site sends its own' : '';
  test(`a return from the back/forward cache counts once, without the referrer${also}`, async ({
    site,
    open,
  }) => {
    site.serve(`<script>location = '${site.url('/a')}'</script>`, '/from');
    site.serve(
      `${HELPERS}${STUB}${site.snippet()}<script>
        addEventListener('pageshow', async ({ persisted }) => {
          if (${manual}) footfall('pageview');
          if (persisted) await note('restored');
          await noted(persisted ? 'finish' : 'leave');
          if (persisted) footfall('event', 'finished');
          else location = '/b';
        }, true);
      </script>`,
      '/a',
    );
    site.serve(
      `${HELPERS}${site.snippet()}<script>noted('return').then(() => history.back())</script>`,
      '/b',
    );

    open(site.url('/from', 'search.test'));
    await expect.poll(() => site.viewed).toEqual(['/a']);
    site.notes.push('leave');
    await expect.poll(() => site.viewed).toEqual(['/a', '/b']);
    site.notes.push('return');
    await expect.poll(() => site.notes).toContain('restored');
    await expect.poll(() => site.viewed).toEqual(['/a', '/a', '/b']);
    site.notes.push('finish');
    await expect.poll(() => site.named('finished')).toHaveLength(1);

    const views = site.named('pageview');
    expect(views.map((view) => view.referrer)).toEqual([
      site.url('/', 'search.test'),
      site.url('/a'),
      undefined,
    ]);
    // Leaving fires both pagehide and visibilitychange, and still reports once.
    const pinged = () => site.named('engagement').map((ping) => ping.pageview_id);
    await expect.poll(pinged).toEqual([views[0]!.event_id, views[1]!.event_id]);
  });
}

test('a prerendered page counts only once it is opened', async ({ site, open }) => {
  site.serve(
    `${HELPERS}<script type="speculationrules">{"prerender": [{"urls": ["/opened", "/unopened"]}]}</script>
    <script>noted('open').then(() => (location = '/opened'))</script>`,
    '/',
  );
  site.serve(`${HELPERS}${STUB}${site.snippet()}<script>
    let fetches = 0;
    const original = fetch;
    window.fetch = (url, options) => ((fetches += !!options), original(url, options));
    footfall('event', 'before_load');
    addEventListener('DOMContentLoaded', () => {
      footfall('event', 'after_load');
      note([location.pathname, 'prerendering', document.prerendering, 'beacons', fetches]);
    });
    document.addEventListener('prerenderingchange', () => note('activated'));
  </script>`);

  open(site.url('/'));
  await expect
    .poll(() => site.notes.toSorted())
    .toEqual(['/opened,prerendering,true,beacons,0', '/unopened,prerendering,true,beacons,0']);
  site.notes.push('open');
  await expect.poll(() => site.notes).toContain('activated');
  await expect
    .poll(() => site.beacons.map((beacon) => `${beacon.event_name} ${new URL(beacon.url).pathname}`).sort())
    .toEqual(['after_load /opened', 'before_load /opened', 'pageview /opened']);
});
