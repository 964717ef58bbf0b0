/** From beacon to report on the large site, at 1,000 beacons a second into a quarter of an hour that is already busy. */
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, QUARTER, quarterOf, SECOND } from '../../../services/time/span';
import { LIMITS } from '../../../shared/limits';
import { Probes } from '../../delay';
import { whole } from '../../figures';
import { beaconRequest } from '../../live/beacon-client';
import { delaysUnder } from '../../live/steady';
import { liveTraffic, type LiveEvent } from '../../live/traffic';
import { requestsOf, sendLoad, type Request } from '../../load';
import { describeDelays } from '../results';
import type { Run } from '../run';

export const BUSY_RATE = 1000;
export const LONGEST_WAIT_SECONDS = 20;
const SECONDS = 45;
const PREFILL_MS = 5 * MINUTE;
/** About how quickly the earlier events load, a second. */
const PREFILL_RATE = 10_000;

/** Dates the events up to now, closer together if that keeps them within this quarter of an hour. */
function batchesUpToNow(earlier: LiveEvent[]): Request[][] {
  const now = Date.now();
  const from = Math.max(quarterOf(now), now - PREFILL_MS);
  const events = earlier.map(({ at, event }) => ({
    ...event,
    timestamp: new Date(from + (at * (now - from)) / (earlier.at(-1)!.at + 1)).toISOString(),
  }));
  const size = LIMITS.eventsPerBatch;
  return Array.from({ length: Math.ceil(events.length / size) }, (_, index) =>
    requestsOf(events.slice(index * size, (index + 1) * size)),
  );
}

export async function measureBusySite(run: Run): Promise<void> {
  run.results.delay = undefined;
  const site = await run.site('large');
  const lengthMs = run.lasting(SECONDS);
  const prefilled = Math.ceil(Math.min((PREFILL_MS * BUSY_RATE) / SECOND, 0.03 * run.state.events));
  const count = prefilled + (lengthMs * BUSY_RATE) / SECOND;
  const earlier = liveTraffic(count, (count * SECOND) / BUSY_RATE);
  const requests = earlier.splice(prefilled).map(({ event }) => beaconRequest(site.id, event));

  // A new quarter starts empty, which would flatter the figure.
  const left = quarterOf(Date.now()) + QUARTER - Date.now();
  if (left < lengthMs + (prefilled * SECOND) / PREFILL_RATE) {
    run.say('Waiting for the next quarter of an hour', `${whole(left / SECOND)} s`);
    await sleep(left + SECOND);
  }
  run.state.hasLiveEvents = true;
  const { reported } = await sendLoad(site, batchesUpToNow(earlier.splice(0)).values());
  run.say('Earlier events of this quarter of an hour', `${whole(prefilled)}, loaded in ${whole(reported)} s`);

  const probes = new Probes(site, LONGEST_WAIT_SECONDS * SECOND);
  const delays = await delaysUnder(site.base, requests, BUSY_RATE, () => probes.send());
  run.results.delay = { ...delays, prefilled };
  run.say('The large site', describeDelays(delays));
}
