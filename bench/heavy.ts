/** Times ingest's answers to one site's beacons, while readers of another keep the server busy with heavy reports. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '../services/time/span';
import { percentile, whole } from './figures';
import { prepareLoad, sendLoad } from './load';
import { startProduct } from './product';
import { BenchSite, DOMAIN } from './site';

const EVENTS = 100_000;
const READERS = 12;
const PHASE_MS = 15_000;
const BEACON_GAP_MS = 50;

const ANY_PAGE = [{ dimension: 'page', operator: 'regex', values: ['^/.*'] }];
const REPORTS: [route: string, params: Record<string, string>][] = [
  ['stats/funnel', { steps: JSON.stringify(Array(5).fill(ANY_PAGE)), window: '30' }],
  ['stats/paths', { page: '/pricing' }],
  ['stats/retention', { period: 'weekly' }],
  ['stats/breakdown', { dimension: 'page', filters: JSON.stringify(ANY_PAGE) }],
  ['events', { search: 'nowhere to be found' }],
  ['events', { sort: 'time_on_page' }],
];

/** Beacons go out by the clock, so a stall delays many of them. A refused one fails the run. */
async function timeBeacons(site: BenchSite): Promise<string> {
  const answers: Promise<number>[] = [];
  for (const end = performance.now() + PHASE_MS; performance.now() < end; await sleep(BEACON_GAP_MS)) {
    const start = performance.now();
    const event = { event_name: 'pageview', url: `https://${DOMAIN}/`, visitor_id: `v${start}` };
    answers.push(site.beacon(event).then(() => performance.now() - start));
  }
  const times = await Promise.all(answers);
  const [median, p95, longest] = [0.5, 0.95, 1].map((share) => whole(percentile(times, share)));
  return `${whole(times.length)} beacons, median ${median} ms, p95 ${p95} ms, longest ${longest} ms`;
}

export async function benchHeavy(redis: string): Promise<void> {
  const now = Date.now();
  const [from, to] = [-92, 1].map((days) => new Date(now + days * DAY).toISOString().slice(0, 10));
  const product = await startProduct(redis);
  try {
    const [large, quiet] = [await BenchSite.create(product.url), await BenchSite.create(product.url)];
    await sendLoad(large, prepareLoad({ from: now - 90 * DAY, to: now }, EVENTS).batches.values());
    const ask = ([route, params]: (typeof REPORTS)[number]): Promise<unknown> =>
      large.get(route, { from: from!, to: to!, ...params });
    for (const report of REPORTS) await ask(report);
    console.log(`At rest:             ${await timeBeacons(quiet)}`);

    let isOver = false;
    let answered = 0;
    const readers = Array.from({ length: READERS }, async (_, index) => {
      for (; !isOver; answered++) await ask(REPORTS[index % REPORTS.length]!);
    });
    const [busy] = await Promise.all([timeBeacons(quiet).finally(() => (isOver = true)), ...readers]);
    console.log(`With ${READERS} busy readers: ${busy}. They got ${whole(answered)} reports.`);
  } finally {
    await product.stop();
  }
}
