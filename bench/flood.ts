/** One site floods the server and then rebuilds its history, while another sends a beacon a second. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '../services/time/span';
import { measureDelay } from './delay';
import { percentile, whole } from './figures';
import { checkLoad, prepareLoad, type Load } from './load';
import { startProduct } from './product';
import { BenchSite } from './site';

const EVENTS = 100_000;
const SENDERS = 16;
/** Low enough for the flood to reach it. */
const QUEUE_DEPTH = 50;

const row = (...cells: string[]): void => console.log(cells.map((cell) => cell.padStart(12)).join(''));

/** Returns how often it was refused. */
async function flood(site: BenchSite, { batches }: Load): Promise<number> {
  let refusals = 0;
  const requests = batches.flat().values();
  async function sender(): Promise<void> {
    for (const { route, body } of requests) {
      const isTaken = (): Promise<boolean> =>
        site.send(route, body).then(
          () => true,
          (error: Error) => (error.message.includes('too deep') ? false : Promise.reject(error)),
        );
      for (; !(await isTaken()); refusals++) await sleep(1000);
    }
  }
  await Promise.all(Array.from({ length: SENDERS }, sender));
  return refusals;
}

export async function benchFlood(redis: string): Promise<void> {
  const now = Date.now();
  const load = prepareLoad({ from: now - 30 * DAY, to: now }, EVENTS);
  // The product inherits this process's settings.
  process.env.MAX_QUEUE_DEPTH = String(QUEUE_DEPTH);
  const product = await startProduct(redis);
  try {
    const [loud, quiet] = [await BenchSite.create(product.url), await BenchSite.create(product.url)];
    /** A refused beacon fails the run. */
    async function during<Result>(label: string, work: Promise<Result>): Promise<Result> {
      const start = performance.now();
      let seconds = 0;
      const done = work
        .then(() => loud.settle())
        .finally(() => (seconds = (performance.now() - start) / 1000));
      const [delays] = await Promise.all([measureDelay(quiet, () => seconds === 0), done]);
      const spread = [0.5, 0.95, 1].map((share) => `${whole(percentile(delays, share))} ms`);
      row(label, `${whole(seconds)} s`, whole(delays.length), ...spread);
      return work;
    }

    console.log("\nAnother site's beacons, until each shows in its reports");
    row('', 'lasted', 'beacons', 'median', 'p95', 'longest');
    await during('at rest', sleep(10_000));
    const refusals = await during('flood', flood(loud, load));
    await during('rebuild', loud.rebuild());
    const [from, to] = [-32, 2].map((days) => new Date(now + days * DAY).toISOString().slice(0, 10));
    await checkLoad(loud, load.sent, { from: from!, to: to! });
    console.log(
      `The flood of ${whole(load.sent.events)} events was refused ${whole(refusals)} times, and its totals are exact. No beacon was refused.`,
    );
  } finally {
    await product.stop();
  }
}
