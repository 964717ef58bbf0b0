/** Makes a year of traffic, sends it, and checks that the reports hold exactly that. */
import { deepStrictEqual } from 'node:assert';
import { inBatches } from '../services/demo/send-traffic';
import { generateTraffic } from '../services/demo/traffic';
import type { Span } from '../services/time/span';
import type { Summary } from '../shared/api/reports';
import { DOMAIN, type BenchSite } from './site';

const SENDERS = 4;

interface Request {
  route: 'events' | 'payments';
  body: Buffer;
}

const request = (route: Request['route'], body: object): Request => ({
  route,
  body: Buffer.from(JSON.stringify(body)),
});

export interface Load {
  /** Each holds up to 1,000 events, and the payments of the same hours. */
  batches: Request[][];
  expected: { visitors: number; pageviews: number; events_count: number; revenue: number };
  pings: number;
  payments: number;
}

/** Every body is made before the clock starts, so that making them takes no time from the server. */
export function prepareLoad(year: Span, events: number, pings: boolean): Load {
  const traffic = generateTraffic({
    ...year,
    seed: 1,
    domain: DOMAIN,
    events,
    pings,
    pages: 20_000,
    referrers: 5000,
  });
  const expected = { visitors: 0, pageviews: 0, events_count: 0, revenue: 0 };
  const load: Load = { batches: [], expected, pings: 0, payments: 0 };
  const visitors = new Set<string>();
  let cents = 0;
  for (const batch of inBatches(traffic)) {
    load.batches.push([
      request('events', { events: batch.events }),
      ...batch.payments.map((each) => request('payments', each)),
    ]);
    for (const event of batch.events) {
      if (event.type) load.pings++;
      else expected.events_count++;
      if (event.event_name !== 'pageview') continue;
      expected.pageviews++;
      visitors.add(event.visitor_id);
    }
    for (const payment of batch.payments) {
      load.payments++;
      cents += Math.round(payment.amount * 100) * (payment.refunded ? -1 : 1);
    }
  }
  expected.visitors = visitors.size;
  expected.revenue = cents / 100;
  return load;
}

/** Seconds until everything was accepted, and until it all showed in the reports. */
export async function sendLoad(
  site: BenchSite,
  { batches }: Load,
): Promise<{ accepted: number; reported: number }> {
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const queue = batches.values();
  const sender = async (): Promise<void> => {
    for (const batch of queue) await Promise.all(batch.map(({ route, body }) => site.send(route, body)));
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  const accepted = seconds();
  await site.settle();
  return { accepted, reported: seconds() };
}

export async function checkLoad(
  site: BenchSite,
  { expected }: Load,
  range: Record<string, string>,
): Promise<void> {
  const { visitors, pageviews, events_count, revenue } = (await site.stats<Summary>('summary', range))
    .metrics;
  deepStrictEqual({ visitors, pageviews, events_count, revenue }, expected);
}
