/** Loads the large site into each baseline, and asks it the questions. */
import { CLICKHOUSE, ESTIMATES } from '../../baselines/clickhouse';
import { DUCKDB } from '../../baselines/duckdb';
import { POSTGRES } from '../../baselines/postgres';
import { sqlEngine, type Baseline } from '../../baselines/sql-engine';
import { whole } from '../../figures';
import type { Run } from '../run';
import { timeEngine } from '../time-engine';
import { timed } from '../../timing';

export async function loadBaseline(run: Run, { name, load }: Baseline): Promise<void> {
  if (run.state.loadedBaselines.includes(name)) return;
  const took = await timed(() => load(run.emptied(name), run.path('large')));
  run.state.loadedBaselines.push(name);
  run.say(`Loaded ${name}`, `${whole(took / 1000)} s`);
}

async function timeBaseline(run: Run, { name, open, dialects }: Baseline): Promise<void> {
  for (const [variant, dialect] of Object.entries(dialects)) {
    // Opened anew, so that each variant has a first call of its own.
    const store = await open(run.path(name));
    const engine = sqlEngine(store, dialect, run.state.span);
    // A funnel has no estimate.
    const timing = timeEngine(
      run,
      variant,
      engine,
      variant === ESTIMATES ? ['dashboard', 'filtered'] : undefined,
    );
    await timing.finally(() => store.close());
  }
}

export async function measureBaselines(run: Run): Promise<void> {
  const load = (baseline: Baseline): Promise<void> =>
    run.attempt(`loading ${baseline.name}`, () => loadBaseline(run, baseline));
  // Postgres loads on one core, so the others load beside it.
  await Promise.all([load(POSTGRES), load(DUCKDB).then(() => load(CLICKHOUSE))]);
  await run.rest(10);
  for (const baseline of [DUCKDB, CLICKHOUSE, POSTGRES]) {
    if (run.state.loadedBaselines.includes(baseline.name))
      await run.attempt(baseline.name, () => timeBaseline(run, baseline));
  }
}
