/** Times whole screens in Chromium, from asking for the address until nothing on them is loading. */
import { launchOptions } from '../../chromium';
import type { Run } from '../run';
import { describeTiming, repeat, type Timing } from '../../timing';

const SCREENS: [label: string, path: string, drawn: string][] = [
  ['Dashboard in Chromium', '/dashboard?range=12m&project=', 'canvas'],
  ['Events in Chromium', '/event-details?project=', 'tbody tr:nth-child(50)'],
];

/** Runs in the page: from pressing Next until other rows are painted. */
const TURN_PAGE = `(async () => {
  const rows = () => document.querySelector('tbody').textContent;
  const [before, start] = [rows(), performance.now()];
  [...document.querySelectorAll('button')].find((button) => button.textContent === 'Next').click();
  while (rows() === before || !document.querySelector('tbody tr:nth-child(50)')) {
    if (performance.now() - start > 30000) throw new Error('The next page did not come.');
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
})()`;

export async function measureScreens(run: Run): Promise<void> {
  const site = await run.site('large');
  const screens: Record<string, Timing> = (run.results.screens = {});
  const time = (label: string, seconds: number, measure: () => Promise<unknown>): Promise<void> =>
    run.attempt(label, async () => {
      screens[label] = await repeat(async () => Number(await measure()), run.lasting(seconds));
      run.say(label, describeTiming(screens[label]));
    });

  const { chromium } = await import('@playwright/test');
  const browser = await chromium.launch(launchOptions);
  try {
    // Playwright polls a condition given as text with eval, which the app's policy forbids.
    const page = await browser.newPage({ bypassCSP: true, viewport: { width: 1440, height: 900 } });
    const [name, value] = site.owner.cookie.split('=') as [string, string];
    await page.context().addCookies([{ name, value, url: site.base }]);
    for (const [label, path, drawn] of SCREENS) {
      const isDrawn = `document.querySelector('${drawn}') && !document.querySelector('[aria-busy=true]') && performance.now()`;
      await time(label, 4, async () => {
        await page.goto(site.base + path + site.id, { waitUntil: 'commit' });
        return (await page.waitForFunction(isDrawn)).jsonValue();
      });
    }
    await time('Events in Chromium, the next page', 0.5, () => page.evaluate(TURN_PAGE));
  } finally {
    await browser.close();
  }
}
