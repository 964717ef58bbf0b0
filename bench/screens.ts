/** Times whole screens in Chromium, from asking for the address until nothing on them is loading. */
import { chromium } from '@playwright/test';
import { launchOptions } from './chromium';
import type { BenchSite } from './site';

const REPEATS = 10;

const SCREENS: [label: string, path: string, drawn: string][] = [
  ['Dashboard, twelve months', '/dashboard?range=12m&project=', 'canvas'],
  ['Events', '/event-details?project=', 'tbody tr:nth-child(50)'],
];

export async function* timeScreens(
  site: BenchSite,
): AsyncGenerator<{ label: string; first: number; repeated: number[] }> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const [name, value] = site.owner.cookie.split('=') as [string, string];
    await page.context().addCookies([{ name, value, url: site.base }]);
    for (const [label, path, drawn] of SCREENS) {
      const isDrawn = `document.querySelector('${drawn}') && !document.querySelector('[aria-busy=true]') && performance.now()`;
      const times: number[] = [];
      while (times.length <= REPEATS) {
        await page.goto(site.base + path + site.id, { waitUntil: 'commit' });
        times.push(Number(await (await page.waitForFunction(isDrawn)).jsonValue()));
      }
      yield { label, first: times[0]!, repeated: times.slice(1) };
    }
  } finally {
    await browser.close();
  }
}
