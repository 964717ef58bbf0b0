/** Times probes while other beacons arrive by the clock, as they do from browsers, however slow the answers. */
import { setTimeout as sleep } from 'node:timers/promises';
import { probeEvery } from '../delay';
import { Unavailable } from '../site';
import { BeaconConnection } from './beacon-client';

const TICK_MS = 10;
const MOST_CONNECTIONS = 1000;
/** No divisor of a second, so that probes do not keep step with the server's timers. */
const PROBE_GAP_MS = 330;

export interface Delays {
  /** Of the other beacons, a second: as asked for, and as accepted. */
  asked: number;
  rate: number;
  /** In milliseconds. `null` is one that outlasted the wait, or met a 503. */
  delays: (number | null)[];
}

/** Returns how many were accepted, and the first refusal. What is overdue at the end is not sent. */
async function sendSteadily(port: number, requests: Buffer[], rate: number): Promise<[number, unknown]> {
  const all = Array.from({ length: MOST_CONNECTIONS }, () => new BeaconConnection(port));
  const idle = [...all];
  const start = performance.now();
  let [sent, accepted] = [0, 0];
  let refusal: unknown;
  for (let due = 0; due < requests.length;) {
    await sleep(TICK_MS);
    due = Math.min(requests.length, Math.floor(((performance.now() - start) * rate) / 1000));
    while (sent < due && idle.length > 0) {
      const connection = idle.pop()!;
      void connection
        .send(requests[sent++]!)
        .then(
          () => accepted++,
          (error: unknown) => (refusal ??= error),
        )
        .finally(() => idle.push(connection));
    }
  }
  while (idle.length < all.length) await sleep(TICK_MS);
  for (const connection of all) connection.close();
  return [accepted, refusal];
}

export async function delaysUnder(
  url: string,
  requests: Buffer[],
  rate: number,
  probe: (index: number) => Promise<number>,
): Promise<Delays> {
  const seconds = requests.length / rate;
  const end = performance.now() + seconds * 1000 - PROBE_GAP_MS;
  const sending = sendSteadily(Number(new URL(url).port), requests, rate);
  const orNever = (index: number): Promise<number> =>
    probe(index).catch((error: unknown) => (error instanceof Unavailable ? Infinity : Promise.reject(error)));
  const delays = await probeEvery(PROBE_GAP_MS, () => performance.now() < end, orNever).finally(
    () => sending,
  );
  const [accepted, refusal] = await sending;
  if (refusal) console.log(`  Not every beacon was accepted. ${String(refusal)}`);
  return {
    asked: rate,
    rate: accepted / seconds,
    delays: delays.map((delay) => (delay === Infinity ? null : delay)),
  };
}
