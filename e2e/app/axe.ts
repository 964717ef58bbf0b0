// Runs axe in a page. Only the faults cross back: its whole result takes longer to copy than to compute.
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type Axe from 'axe-core';

declare const axe: typeof Axe;

const SOURCE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

const RULES = {
  wcag: { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] },
  /** The only rules whose outcome a theme can change. */
  colours: { runOnly: ['color-contrast', 'link-in-text-block'] },
  /** Every rule but contrast, with axe's best practices. Only faults that it calls serious or critical count. */
  structure: { rules: { 'color-contrast': { enabled: false } } },
} satisfies Record<string, Axe.RunOptions>;

export type Rules = keyof typeof RULES;

export async function faultsOf(page: Page, rules: Rules, within?: string) {
  for (const frame of page.frames()) {
    if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(`${SOURCE};0`);
  }
  const options: Axe.RunOptions = { ...RULES[rules], resultTypes: ['violations'], selectors: false };
  return page.evaluate(
    async ({ options, within }) => {
      const { violations } = await axe.run(within ?? document, options);
      return violations
        .filter(({ impact }) => options.runOnly || impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    },
    { options, within },
  );
}

/**
 * Marks one element for each way in which the page sets text, unless `known` has it, and gives a selector for the marks.
 * Measuring contrast is most of axe's work, and pages of prose set thousands of lines alike.
 */
export async function markNewTextStyles(page: Page, known: Set<string>) {
  const found = await page.evaluate(
    (before) => {
      const seen = new Set(before);
      function visit(element: Element, behind: string) {
        const { color, background, opacity, fontSize, fontWeight } = getComputedStyle(element);
        const isClear = background.startsWith('rgba(0, 0, 0, 0) none') && opacity === '1';
        const layers = isClear ? behind : `${behind} ${background} ${opacity}`;
        const style = [
          layers,
          element.tagName,
          element.getAttribute('class'),
          color,
          fontSize,
          fontWeight,
        ].join();
        const hasWords = [...element.childNodes].some(
          (node) => node instanceof Text && /\w\w/.test(node.data),
        );
        if (hasWords && !seen.has(style) && element.checkVisibility({ visibilityProperty: true })) {
          seen.add(style);
          element.setAttribute('data-new-style', '');
        }
        for (const child of element.children) visit(child, layers);
      }
      visit(document.documentElement, '');
      return [...seen].slice(before.length);
    },
    [...known],
  );
  for (const style of found) known.add(style);
  return found.length ? '[data-new-style]' : null;
}
