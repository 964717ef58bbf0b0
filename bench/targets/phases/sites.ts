/** From beacon to report when the traffic is spread over 1,000 small sites. */
import pLimit from 'p-limit';
import { SECOND } from '../../../services/time/span';
import { Probes } from '../../delay';
import { whole } from '../../figures';
import { beaconRequest } from '../../live/beacon-client';
import { delaysUnder, type Delays } from '../../live/steady';
import { liveTraffic } from '../../live/traffic';
import { BenchSite, DOMAIN } from '../../site';
import { describeDelays } from '../results';
import type { Run } from '../run';
import { BUSY_RATE, LONGEST_WAIT_SECONDS } from './delay';

export const SITES = 1000;
const RATES = [100, BUSY_RATE];
const SECONDS = 25;
/** Shares no factor with the number of sites, so each probe meets another. */
const STRIDE = 37;

/** Each has had a first event, which a site does only once. */
async function createSites(url: string): Promise<BenchSite[]> {
  const first = await BenchSite.create(url);
  const inTurn = pLimit(8);
  const others = await Promise.all(Array.from({ length: SITES - 1 }, () => inTurn(() => first.sibling())));
  const view = { event_name: 'pageview', visitor_id: 'first', url: `https://${DOMAIN}/` };
  const sites = [first, ...others];
  await Promise.all(sites.map((site) => inTurn(() => site.beacon(view))));
  return sites;
}

export async function measureSmallSites(run: Run): Promise<void> {
  const found: Delays[] = (run.results.sites = []);
  const { url } = await run.product();
  run.state.hasLiveEvents = true;
  run.state.smallSites ??= (await createSites(url)).map(({ access }) => access);
  const sites = run.state.smallSites.map((access) => new BenchSite(url, access));
  for (const rate of RATES) {
    const lengthMs = run.lasting(SECONDS);
    const requests = liveTraffic((rate * lengthMs) / SECOND, lengthMs).map(({ visitor, event }) =>
      beaconRequest(sites[visitor % SITES]!.id, event),
    );
    await run.rest(20);
    const probe = (index: number): Promise<number> =>
      new Probes(sites[(index * STRIDE) % SITES]!, LONGEST_WAIT_SECONDS * SECOND).send();
    found.push(await delaysUnder(url, requests, rate, probe));
    run.say(`${whole(SITES)} small sites`, describeDelays(found.at(-1)!));
  }
}
