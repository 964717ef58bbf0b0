/** Every measured figure that a page states, read from the build or from docs/performance.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { PROVIDERS } from '../../../shared/providers';
import { REPOSITORY } from './assets';

const performance = readFileSync(join(REPOSITORY, 'docs/performance.md'), 'utf8');
const tracker = readFileSync(join(REPOSITORY, 'dist/tracker/script.js'));

function measured(pattern: RegExp): string {
  const figure = pattern.exec(performance)?.[1];
  if (!figure)
    throw new Error(`The public site needs a line in docs/performance.md that matches ${pattern}.`);
  return figure;
}

const numberOf = (figure: string): number => Number(figure.replaceAll(',', ''));
/** The median, which is the third cell, of a row in the table with this heading. */
function median(table: string, row: string): string {
  const pattern = `^\\| ${table} \\|.*\\n(?:\\|.*\\n)*?\\| ${row} \\|[^|]+\\| ([\\d,]+) ms`;
  return `${measured(new RegExp(pattern, 'm'))}\u00a0ms`;
}

const compact = new Intl.NumberFormat('en', { notation: 'compact', compactDisplay: 'long' });

export const FIGURES = {
  /** Gzipped, and rounded up. */
  trackerSize: `${Math.ceil(gzipSync(tracker).length / 100) / 10}\u00a0KB`,
  cores: measured(/^(\d+) cores/m),
  benchmarkEvents: compact.format(numberOf(measured(/The large site has ([\d,]+) events/))),
  dashboardTime: median('Dashboard', 'Footfall'),
  funnelTime: median('Five-step funnel', 'Footfall'),
  beaconDelay: median('From beacon to report', 'The large site'),
  providers: new Intl.ListFormat('en-GB').format(Object.values(PROVIDERS).map(({ name }) => name)),
};
