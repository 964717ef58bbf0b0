/** Loads both sites into an empty Footfall. The large one goes in tenths, each timed until it is in the reports. */
import { setTimeout as sleep } from 'node:timers/promises';
import { sum, whole } from '../../figures';
import { readRequests } from '../../history/request-file';
import { checkLoad, sendLoad } from '../../load';
import type { Product } from '../../product';
import { BenchSite } from '../../site';
import { datesOf } from '../../dates';
import { rateOf, type Loaded, type Size } from '../results';
import type { Run } from '../run';

/** Buckets are sealed once they have been quiet for a few seconds, as they are on any site that is not being imported. */
const QUIET_MS = 8000;

async function loadSite(run: Run, product: Product, size: Size, count: number): Promise<BenchSite> {
  const site = await BenchSite.create(product.url);
  const { sent, batches } = run.state.histories[size]!;
  const parts: Loaded['parts'] = [];
  for (let index = 0; index < count; index++) {
    const edge = (part: number): number => Math.round((part * batches.length) / count);
    const share = batches.slice(edge(index), edge(index + 1));
    if (share.length === 0) continue;
    const events = sum(share.map((batch) => batch.events));
    const before = product.cpuSeconds();
    const part = { events, ...(await sendLoad(site, readRequests(run.path(size), share))) };
    parts.push(part);
    const after = product.cpuSeconds();
    const [node, postgres] = (['node', 'postgres'] as const).map((name) =>
      whole(((after[name] - before[name]) * 1e6) / events),
    );
    run.say(
      `The ${size} site, part ${index + 1} of ${count}`,
      `${whole(rateOf([part]))} events a second; CPU an event: Node ${node} µs, Postgres ${postgres} µs`,
    );
  }
  (run.results.load ??= {})[size] = { sent, parts };
  await run.attempt(`the ${size} site's totals`, async () => {
    await checkLoad(site, sent, datesOf(run.state.span));
    run.say(`The ${size} site`, `${whole(rateOf(parts))} events a second; totals equal what was sent`);
  });
  return site;
}

export async function loadSites(run: Run): Promise<void> {
  const { state } = run;
  await run.stopProduct();
  run.emptied('footfall');
  state.sites = state.smallSites = state.hasLiveEvents = run.results.load = undefined;
  const product = await run.product();
  // The small site goes first, so that the large one's first tenth does not pay for warming the server up.
  const small = await loadSite(run, product, 'small', 1);
  const large = await loadSite(run, product, 'large', 10);
  state.sites = { small: small.access, large: large.access };
  await sleep(QUIET_MS);
  await run.rest(40);
}
