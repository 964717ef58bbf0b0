/** Makes traffic into requests, sends them, and checks that the reports hold exactly that. */
import { deepStrictEqual } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches } from '../services/demo/send-traffic';
import { generateTraffic, type WireEvent, type WirePayment } from '../services/demo/traffic';
import { MINUTE, type Span } from '../services/time/span';
import type { Summary } from '../shared/api/reports';
import { DOMAIN, Unavailable, type BenchSite } from './site';

const SENDERS = 4;
const MOST_TRIES = 60;

export const LONG_TAILS = { pages: 20_000, referrers: 5000 };

export interface Request {
  route: 'events' | 'payments';
  body: Buffer;
}

export interface Sent {
  visitors: number;
  pageviews: number;
  events: number;
  payments: number;
  cents: number;
}

export interface Load {
  /** Each holds up to 1,000 events, and the payments of the same hours. */
  batches: Request[][];
  sent: Sent;
}

export const centsOf = ({ amount, refunded }: WirePayment): number =>
  Math.round(amount * 100) * (refunded ? -1 : 1);

export function requestsOf(events: WireEvent[], payments: WirePayment[] = []): Request[] {
  const request = (route: Request['route'], body: object): Request => ({
    route,
    body: Buffer.from(JSON.stringify(body)),
  });
  return [
    ...(events.length > 0 ? [request('events', { events })] : []),
    ...payments.map((payment) => request('payments', payment)),
  ];
}

/** Adds up what the reports should show. */
export class Tally {
  readonly sent: Sent = { visitors: 0, pageviews: 0, events: 0, payments: 0, cents: 0 };
  private readonly visitors = new Set<string>();

  add(events: WireEvent[], payments: WirePayment[]): void {
    const { sent } = this;
    for (const event of events) {
      if (!event.type) sent.events++;
      if (event.event_name !== 'pageview') continue;
      sent.pageviews++;
      this.visitors.add(event.visitor_id);
    }
    sent.visitors = this.visitors.size;
    sent.payments += payments.length;
    for (const payment of payments) sent.cents += centsOf(payment);
  }
}

/** In memory, for small loads. Every body is made before the clock starts. */
export function prepareLoad(span: Span, count: number): Load {
  const traffic = generateTraffic({
    ...span,
    ...LONG_TAILS,
    seed: 1,
    domain: DOMAIN,
    events: count,
    pings: false,
  });
  const tally = new Tally();
  const batches = Array.from(inBatches(traffic), ({ events, payments }) => {
    tally.add(events, payments);
    return requestsOf(events, payments);
  });
  return { batches, sent: tally.sent };
}

/** Sends again after a 503 or a lost connection, as a real sender would. */
async function deliver(site: BenchSite, { route, body }: Request): Promise<unknown> {
  for (let tries = 1; ; tries++) {
    try {
      return await site.send(route, body);
    } catch (error) {
      const isPassing = error instanceof Unavailable || 'code' in (error as Error);
      if (!isPassing || tries === MOST_TRIES) throw error;
      await sleep(1000);
    }
  }
}

/** Seconds until everything was accepted, and until it all showed in the reports. */
export async function sendLoad(
  site: BenchSite,
  batches: IterableIterator<Request[]>,
): Promise<{ accepted: number; reported: number }> {
  const start = performance.now();
  const seconds = (): number => (performance.now() - start) / 1000;
  const sender = async (): Promise<void> => {
    for (const batch of batches) await Promise.all(batch.map((request) => deliver(site, request)));
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  const accepted = seconds();
  await site.settle(15 * MINUTE);
  return { accepted, reported: seconds() };
}

export async function checkLoad(site: BenchSite, sent: Sent, range: Record<string, string>): Promise<void> {
  const { visitors, pageviews, events_count, revenue } = (await site.stats<Summary>('summary', range))
    .metrics;
  deepStrictEqual(
    { visitors, pageviews, events: events_count, revenue },
    { visitors: sent.visitors, pageviews: sent.pageviews, events: sent.events, revenue: sent.cents / 100 },
  );
}
