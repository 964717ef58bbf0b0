// Opens addresses, follows their links, and notes every fault on the way.
import { expect, type Page } from '@playwright/test';
import { faultsOf, markNewTextStyles } from './axe';

interface Options {
  starts: string[];
  /** Whether a linked path is opened and searched in turn. Any other is only fetched. */
  opens: (path: string) => boolean;
}

const LOADING = '.skeleton, .ant-spin-spinning, [aria-busy=true]';

/** Faults are soft, so that one run names them all. Gives the addresses that were opened. */
export async function crawl(page: Page, { starts, opens }: Options) {
  /** Each address, with a page that links to it. */
  const queue = new Map(starts.map((address) => [address, 'the route table']));
  const fragments = new Map<string, string>();
  const idsAt = new Map<string, string[]>();
  const opened: string[] = [];
  const checked = new Set<string>();
  const textStyles = new Set<string>();
  const errors: string[] = [];
  page.on('console', (message) => {
    // The browser logs the status of the 404 page itself.
    if (message.type() === 'error' && !message.location().url.endsWith('/404')) {
      errors.push(`${page.url()}: ${message.text()} ${message.location().url}`);
    }
  });

  for (const [address, from] of queue) {
    const where = `${address}, linked from ${from}`;
    if (!starts.includes(address) && !opens(address.split('?')[0]!)) {
      const response = await page.request.get(address);
      expect.soft(response.status(), where).toBe(200);
      idsAt.set(
        address,
        [...(await response.text()).matchAll(/ id="([^"]+)"/g)].map((match) => match[1]!),
      );
      continue;
    }

    const status = (await page.goto(address))!.status();
    expect.soft(status, where).toBe(address === '/404' ? 404 : 200);
    opened.push(address);
    await expect(page.locator('h1').first(), where).toBeAttached();
    await expect(page.locator(LOADING), where).toHaveCount(0);
    const { landed, ids, links } = await page.evaluate(() => ({
      landed: location.pathname + location.search,
      ids: [...document.querySelectorAll('[id]')].map(({ id }) => id),
      links: [...document.links]
        .filter(({ origin }) => origin === location.origin)
        .map(({ pathname, search, hash }) => ({ target: pathname + search, hash })),
    }));
    if (address !== '/404') expect.soft(landed, where).not.toBe('/404');
    idsAt.set(address, ids).set(landed, ids);
    for (const { target, hash } of links) {
      if (!queue.has(target) && target !== landed) queue.set(target, address);
      // The sign-in screen reads its fragment as an instruction.
      if (hash && target !== '/auth') fragments.set(target + hash, address);
    }
    if (checked.has(landed)) continue;
    checked.add(landed);
    const soft = expect.configure({ soft: true });
    await soft.poll(() => faultsOf(page, 'structure'), { message: where }).toEqual([]);
    const isApp = await page.evaluate(() => Boolean(document.getElementById('root')));
    const within = isApp ? 'html' : await markNewTextStyles(page, textStyles);
    // A screen that is still fading in has paler text, so only a fault that stays counts.
    if (within) await soft.poll(() => faultsOf(page, 'colours', within), { message: where }).toEqual([]);
  }

  const missing = [...fragments].filter(([link]) => {
    const [target, id] = link.split('#');
    return !idsAt.get(target!)?.includes(decodeURIComponent(id!));
  });
  expect.soft(missing, 'links to a part of a page that is not there').toEqual([]);
  expect.soft(errors, 'console errors').toEqual([]);
  return opened;
}
