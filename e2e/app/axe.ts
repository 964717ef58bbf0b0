// Runs axe in a page. Only the faults cross back: its whole result takes longer to copy than to compute.
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import type Axe from 'axe-core';

declare const axe: typeof Axe;

const SOURCE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

const RULES = {
  wcag: { type: 'tag', values: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] },
  /** The only rules whose outcome a theme can change. */
  colours: { type: 'rule', values: ['color-contrast', 'link-in-text-block'] },
  /** With axe's best practices, but only faults that it calls serious or critical. */
  serious: undefined,
} satisfies Record<string, Axe.RunOnly | undefined>;

export type Rules = keyof typeof RULES;

export async function faultsOf(page: Page, rules: Rules, within?: string) {
  for (const frame of page.frames()) {
    if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(`${SOURCE};0`);
  }
  return page.evaluate(
    async ({ runOnly, within }) => {
      const options: Axe.RunOptions = {
        ...(runOnly && { runOnly }),
        resultTypes: ['violations'],
        selectors: false,
      };
      const { violations } = await axe.run(within ?? document, options);
      return violations
        .filter(({ impact }) => runOnly || impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    },
    { runOnly: RULES[rules], within },
  );
}
