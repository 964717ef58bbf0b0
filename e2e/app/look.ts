import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { faultsOf, type Rules } from './axe';

type Theme = 'light' | 'dark';

const PHONE = 375;

/** Call it before the first `goto` of a test that uses `look` or `lookOnPhone`. */
export const followSystemTheme = (page: Page) =>
  page.addInitScript(() => localStorage.setItem('theme', 'system'));

const stillness = (page: Page) =>
  page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        ({ playState, effect }) => playState !== 'running' || effect?.getTiming().iterations === Infinity,
      ),
  );

/** Shows the screen in a theme and at a width, where it must not scroll sideways. With `E2E_SHOTS`, saves a picture there. */
async function show(page: Page, view: string, colorScheme: Theme, width: number) {
  await page.emulateMedia({ colorScheme });
  if (page.viewportSize()!.width !== width) await page.setViewportSize({ ...page.viewportSize()!, width });
  await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: view })
    .toBeLessThanOrEqual(width);
  await stillness(page);
  if (process.env.E2E_SHOTS)
    await page.screenshot({ path: join(process.env.E2E_SHOTS, `${view}.png`), fullPage: true });
}

// Colours take a moment to follow the theme, so only a fault that stays counts.
const expectNoFaults = (page: Page, view: string, rules: Rules, within?: string) =>
  expect.poll(() => faultsOf(page, rules, within), { message: view }).toEqual([]);

async function checkThemes(page: Page, screen: string, width: number, within?: string) {
  await show(page, `${screen}-light`, 'light', width);
  await expectNoFaults(page, `${screen}-light`, 'wcag', within);
  await show(page, `${screen}-dark`, 'dark', width);
  await expectNoFaults(page, `${screen}-dark`, 'colours', within);
}

/** Checks the screen with axe in both themes, and for sideways scrolling, also on a phone. */
export async function look(page: Page, screen: string) {
  const before = page.viewportSize()!;
  await checkThemes(page, screen, 1280);
  await show(page, `${screen}-phone`, 'light', PHONE);
  await page.setViewportSize(before);
}

/** The same checks for a test that runs at a phone's width. `within` holds axe to a part of the screen. */
export async function lookOnPhone(page: Page, screen: string, within?: string) {
  await checkThemes(page, `${screen}-phone`, PHONE, within);
  await page.emulateMedia({ colorScheme: 'light' });
}
