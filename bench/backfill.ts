/** One site imports its Stripe history while another sends beacons. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY } from '../services/time/span';
import type { Pipeline, Project } from '../shared/api/projects';
import type { ProviderList } from '../shared/api/providers';
import type { Summary } from '../shared/api/reports';
import { measureDelay } from './delay';
import { delayRow, megabytes, row, whole } from './figures';
import { startProduct, type Product } from './product';
import { BenchSite } from './site';
import { startStripeHistory, type StripeHistory } from './stripe-history';

const BEACONS_BEFORE = 15;

/** Prints the server's memory at each tenth of the way. Ends when every payment shows in the reports. */
async function backfill(
  product: Product,
  owner: BenchSite,
  stripe: StripeHistory,
  count: number,
): Promise<void> {
  async function call<Answer>(path: string, method = 'GET', body?: object): Promise<Answer> {
    const response = await fetch(`${product.url}/api/v1/${path}`, {
      method,
      headers: owner.owner,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Answer;
  }
  const start = performance.now();
  async function report(label: string): Promise<void> {
    const { heapUsed, rss } = await product.memoryInUse();
    const memory = [heapUsed, rss, product.peakMemory()].map(megabytes);
    row(label, `${whole((performance.now() - start) / 1000)} s`, ...memory);
  }

  const root = `projects/${(await call<Project>('projects', 'POST', { name: 'shop.example' })).id}`;
  await call(`${root}/providers/stripe`, 'PUT', { api_key: 'rk_live_bench' });
  row('Payments read', 'after', 'heap after GC', 'RSS', 'peak RSS');
  for (let next = 0; ; await sleep(500)) {
    const { sync, last_error } = (await call<ProviderList>(`${root}/providers`)).providers[0]!.connection!;
    if (last_error) throw new Error(`The sync failed: ${last_error}`);
    if (!sync) break;
    if (sync.found < next) continue;
    await report(whole(sync.found));
    while (next <= sync.found) next += count / 10;
  }
  await report('all');
  while ((await call<Pipeline>(`${root}/pipeline`)).pending > 0) await sleep(500);
  await report('in the reports');

  const [from, to] = [-367, 1].map((days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10));
  const { revenue } = (await call<Summary>(`${root}/stats/summary?from=${from}&to=${to}`)).metrics;
  if (revenue !== stripe.total) throw new Error(`Revenue is ${revenue}, and should be ${stripe.total}.`);
  console.log(`Revenue is ${whole(stripe.total)} USD, equal to what was sold.`);
}

export async function benchBackfill(count: number, redis: string): Promise<void> {
  console.log(`\n${whole(count)} payments\n`);
  const stripe = await startStripeHistory(count);
  // The product inherits this process's settings.
  process.env.STRIPE_API_URL = stripe.url;
  let product: Product | undefined;
  try {
    product = await startProduct(redis);
    const other = await BenchSite.create(product.url);
    const before = await measureDelay(other, (sent) => sent < BEACONS_BEFORE);

    let isImporting = true;
    const [during] = await Promise.all([
      measureDelay(other, () => isImporting),
      backfill(product, other, stripe, count).finally(() => (isImporting = false)),
    ]);

    console.log("\nAnother site's beacons, until each shows in its reports");
    row('', 'beacons', 'median', 'p95', 'longest');
    delayRow('before', before);
    delayRow('during', during);
  } finally {
    await product?.stop();
    stripe.close();
  }
}
