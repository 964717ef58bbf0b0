/** Measures Footfall against its targets and its baselines, phase by phase. */
import { writeFileSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { megabytes, whole } from '../figures';
import { checkAgreement } from './agreement';
import { detailTables } from './detail-tables';
import { measureBaselines } from './phases/baselines';
import { measureBeacons } from './phases/beacons';
import { measureBusySite } from './phases/delay';
import { measureDisk } from './phases/disk';
import { generate } from './phases/generate';
import { loadSites } from './phases/load';
import { measureReports } from './phases/reports';
import { measureScreens } from './phases/screens';
import { measureSmallSites } from './phases/sites';
import { measureStart } from './phases/start';
import { Run, type RunOptions } from './run';
import { targetTable } from './target-table';

/** In order. Those from `beacons` on add events to the sites. */
const PHASES: Record<string, (run: Run) => Promise<void>> = {
  load: loadSites,
  reports: measureReports,
  disk: measureDisk,
  screens: measureScreens,
  baselines: measureBaselines,
  beacons: measureBeacons,
  delay: measureBusySite,
  sites: measureSmallSites,
  start: measureStart,
};
export const PHASE_NAMES = Object.keys(PHASES);

/** Reads a flag's value. */
export function phaseList(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !PHASE_NAMES.includes(name));
  if (unknown !== undefined)
    throw new InvalidArgumentError(`"${unknown}" is none of ${PHASE_NAMES.join(', ')}.`);
  return names;
}

/** Kept sites are loaded again only when asked for, and missing ones whenever a phase needs them. */
function chosenPhases({ options: { only }, state }: Run): string[] {
  const chosen = only ?? PHASE_NAMES.filter((name) => name !== 'load');
  const lacksSites = !state.sites && chosen.some((name) => name !== 'baselines');
  return PHASE_NAMES.filter((name) => chosen.includes(name) || (name === 'load' && lacksSites));
}

function notePeak(run: Run, phase: string): void {
  const peak = run.running?.peakMemory();
  if (!peak) return;
  ((run.results.memory ??= {}).peaks ??= {})[phase] = peak;
  run.say('Peak memory of Node', megabytes(peak));
  run.running!.forgetPeak();
}

export async function benchTargets(options: RunOptions): Promise<void> {
  const run = new Run(options);
  const heading = (name: string): void => console.log(`\n[${whole(process.uptime())} s] ${name}`);
  process.once('SIGINT', () => void run.close().finally(() => process.exit(130)));
  try {
    heading('generate');
    await run.attempt('generate', () => generate(run));
    for (const name of run.failures.length > 0 ? [] : chosenPhases(run)) {
      heading(name);
      await run.attempt(name, () => PHASES[name]!(run).finally(() => notePeak(run, name)));
    }
    heading('answers');
    await run.attempt('answers', () => checkAgreement(run));

    const tables = `${[...detailTables(run), targetTable(run.results)].join('\n\n')}\n`;
    writeFileSync(run.path('figures.md'), tables);
    console.log(`\n${tables}`);
  } finally {
    await run.close();
  }
  if (run.failures.length === 0) return;
  console.error(`Failed: ${run.failures.join('; ')}`);
  process.exitCode = 1;
}
