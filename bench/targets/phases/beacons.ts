/** The most single beacons a second that Footfall and plain Postgres take, each onto the large site. */
import { strictEqual } from 'node:assert';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, MINUTE } from '../../../services/time/span';
import type { Timeseries } from '../../../shared/api/reports';
import { openPostgres, POSTGRES } from '../../baselines/postgres';
import { SITE_ID } from '../../baselines/schema';
import { ms, sum, whole } from '../../figures';
import { Saturator } from '../../live/saturate';
import { datesOf } from '../../dates';
import { backlogGrew, type BeaconRate } from '../results';
import type { Run } from '../run';
import { timed } from '../../timing';
import { loadBaseline } from './baselines';

const WARM_UP_SECONDS = 2;
const SECONDS = 20;
const SAMPLES = 10;

async function intoPostgres(run: Run): Promise<BeaconRate> {
  await loadBaseline(run, POSTGRES);
  const database = await openPostgres(run.path(POSTGRES.name));
  const env = { ...process.env, PLAIN_DATABASE_URL: database.url };
  const server = fork(join(__dirname, '../../baselines/plain-server.js'), { env });
  const exited = once(server, 'exit');
  try {
    const [port] = await once(server, 'message', { signal: AbortSignal.timeout(MINUTE) });
    const saturator = new Saturator(port as number, String(SITE_ID));
    const since = Date.now();
    await saturator.run(run.lasting(WARM_UP_SECONDS));
    const start = performance.now();
    const rate = (1000 * (await saturator.run(run.lasting(SECONDS)))) / (performance.now() - start);
    const [stored] = await database.query(
      `SELECT count(*) FROM events WHERE site_id = ${SITE_ID} AND time >= ${since}`,
    );
    strictEqual(Number(stored!.count), saturator.accepted, 'The table lacks accepted beacons.');
    return { rate };
  } finally {
    server.kill();
    await exited;
    await database.close();
  }
}

async function intoFootfall(run: Run): Promise<BeaconRate> {
  const site = await run.site('large');
  const range = datesOf({ from: Date.now(), to: Date.now() + DAY });
  const reported = async (): Promise<number> =>
    sum((await site.stats<Timeseries>('timeseries', range)).rows.map((row) => row.events_count ?? 0));
  const saturator = new Saturator(Number(new URL(site.base).port), site.id);
  await site.settle(2 * MINUTE);
  const before = await reported();
  run.state.hasLiveEvents = true;
  await saturator.run(run.lasting(WARM_UP_SECONDS));
  await site.settle(2 * MINUTE);

  const start = performance.now();
  const backlog: number[] = [];
  async function sample(): Promise<void> {
    for (let step = 1; step <= SAMPLES; step++) {
      await sleep(Math.max(0, start + (run.lasting(SECONDS) * step) / SAMPLES - performance.now()));
      const { accepted } = saturator;
      backlog.push(Math.max(0, accepted - ((await reported()) - before)));
    }
  }
  async function send(): Promise<BeaconRate> {
    const accepted = await saturator.run(run.lasting(SECONDS));
    const drainMs = await timed(() => site.settle(2 * MINUTE));
    return { rate: (1000 * accepted) / (performance.now() - start), drainMs };
  }
  const [found] = await Promise.all([send(), sample()]);
  strictEqual((await reported()) - before, saturator.accepted, 'The reports lack accepted beacons.');
  return { ...found, backlog };
}

export async function measureBeacons(run: Run): Promise<void> {
  const beacons: NonNullable<Run['results']['beacons']> = (run.results.beacons = {});
  await run.attempt('beacons into plain Postgres', async () => {
    beacons.postgres = await intoPostgres(run);
    run.say('Plain Postgres', `${whole(beacons.postgres.rate)} beacons a second`);
  });
  const found = (beacons.footfall = await intoFootfall(run));
  run.say(
    'Footfall',
    `${whole(found.rate)} beacons a second, the last in the reports after ${ms(found.drainMs!)}`,
  );
  run.say(
    `Its backlog ${backlogGrew(found) ? 'grew' : 'did not grow'}`,
    found.backlog!.map(whole).join('  '),
  );
}
