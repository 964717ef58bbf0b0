import type { Page } from '@playwright/test';
import { expect, freezeClock, nextFrame, setHidden, test } from './support/fixtures';

test.use({ viewport: { width: 800, height: 500 } });

const content = (height: number) => `<main style="height:${height}px"></main>`;

async function scroll(page: Page, top: number) {
  await page.evaluate(`scrollTo(0, ${top})`);
  await nextFrame(page);
}

test('pings add up visible time and keep the deepest scroll', async ({ page, site, drain }) => {
  site.serve(site.snippet() + content(5000));
  await freezeClock(page);
  await page.goto(site.url('/'));
  await scroll(page, 2000);
  await scroll(page, 0);
  await page.clock.runFor(120_000);
  await drain();
  await page.clock.runFor(600_000);
  await setHidden(page, false);
  await scroll(page, 4500);
  await page.clock.runFor(3000);
  await drain();

  const [view] = site.named('pageview');
  const ping = {
    type: 'engagement',
    pageview_id: view!.event_id,
    url: view!.url,
    visitor_id: view!.visitor_id,
  };
  expect(site.named('engagement')).toMatchObject([
    { ...ping, scroll_depth: 50, engagement_time_ms: 120_000 },
    { ...ping, scroll_depth: 100, engagement_time_ms: 123_000 },
  ]);
  expect(new Set(site.beacons.map((beacon) => beacon.event_id)).size).toBe(3);
});

test('nothing is repeated when a hidden page is left', async ({ page, site, drain }) => {
  await page.goto(site.url('/'));
  await drain();
  await page.evaluate(`dispatchEvent(new PageTransitionEvent('pagehide'))`);
  await drain();
  expect(site.named('engagement')).toHaveLength(1);
});

test('each page of a single-page app has its own time and depth', async ({ page, site, drain }) => {
  site.serve(site.snippet() + content(5000));
  await freezeClock(page);
  await page.goto(site.url('/a'));
  await scroll(page, 3000);
  await page.clock.runFor(4000);
  // Like some routers, this draws the next page first, and scrolls to the top last.
  await page.evaluate(
    `document.querySelector('main').style.height = '2000px'; history.pushState(null, '', '/b')`,
  );
  await nextFrame(page);
  await scroll(page, 0);
  await page.clock.runFor(1000);
  await drain();

  const pings = site
    .named('pageview')
    .map((view) => site.beacons.filter((b) => b.pageview_id === view.event_id));
  expect(pings).toMatchObject([
    [{ url: site.url('/a'), scroll_depth: 70, engagement_time_ms: 4000 }],
    [{ url: site.url('/b'), scroll_depth: 25, engagement_time_ms: 1000 }],
  ]);
});

test('a page whose content comes late does not count as fully read', async ({ page, site, drain }) => {
  site.serve(site.snippet() + content(10));
  await freezeClock(page);
  await page.goto(site.url('/'));
  await page.clock.runFor(1000);
  await page.evaluate(`document.querySelector('main').style.height = '5000px'`);
  await nextFrame(page);
  await page.evaluate(`history.pushState(null, '', '/next')`);
  await drain();
  expect(site.named('engagement').find((ping) => ping.url === site.url('/'))!.scroll_depth).toBe(10);
});

test('a page that fits the window is fully read, and reports as its tab closes', async ({ page, site }) => {
  await page.goto(site.url('/'));
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => site.named('engagement')).toMatchObject([{ scroll_depth: 100 }]);
});

test('a background tab that is never looked at reports no time', async ({ page, site, drain }) => {
  await page.addInitScript(`Object.defineProperty(document, 'hidden', { value: true, configurable: true })`);
  await page.goto(site.url('/'));
  await drain();
  expect(site.beacons.map((beacon) => beacon.event_name)).toEqual(['pageview']);
});
