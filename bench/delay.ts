/** The time from sending a beacon until its page shows in an unfiltered breakdown, which reads the rollups. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, MINUTE, quarterOf } from '../services/time/span';
import type { Breakdown } from '../shared/api/reports';
import { DOMAIN, type BenchSite } from './site';

const POLL_MS = 50;

interface Probe {
  sentAt: number;
  resolve: (delay: number) => void;
  reject: (error: unknown) => void;
}

/** A site's probes share one poll, so that a slow server is not made slower by being watched. */
export class Probes {
  private readonly mark = randomUUID();
  private readonly waiting = new Map<string, Probe>();
  private sent = 0;
  private isPolling = false;

  constructor(
    private readonly site: BenchSite,
    private readonly mostMs: number,
  ) {}

  /** The delay, or `Infinity` if it is over `mostMs`. */
  async send(): Promise<number> {
    const page = `/${this.mark}-${String(this.sent++).padStart(6, '0')}`;
    const sentAt = performance.now();
    const since = Date.now();
    await this.site.beacon({ event_name: 'pageview', visitor_id: page, url: `https://${DOMAIN}${page}` });
    return new Promise((resolve, reject) => {
      this.waiting.set(page, { sentAt, resolve, reject });
      if (!this.isPolling) void this.poll(since);
    });
  }

  private async poll(since: number): Promise<void> {
    // Whole quarters: the partial ends of a range are read from the log, which would skip the rollup job.
    const [from, to] = [-MINUTE, DAY].map((shift) => new Date(quarterOf(since + shift)).toISOString());
    const query = {
      from: from!,
      to: to!,
      dimension: 'entry_page',
      search: this.mark,
      sort: 'value',
      limit: '1000',
    };
    this.isPolling = true;
    try {
      while (this.waiting.size > 0) {
        const [oldest] = this.waiting.values();
        await sleep(Math.max(POLL_MS, (performance.now() - oldest!.sentAt) / 10));
        const shown = new Set(
          (await this.site.stats<Breakdown>('breakdown', query)).rows.map(({ value }) => value),
        );
        for (const [page, { sentAt, resolve }] of this.waiting) {
          const waited = performance.now() - sentAt;
          if (!shown.has(page) && waited < this.mostMs) continue;
          resolve(shown.has(page) ? waited : Infinity);
          this.waiting.delete(page);
        }
      }
    } catch (error) {
      for (const { reject } of this.waiting.values()) reject(error);
      this.waiting.clear();
    }
    this.isPolling = false;
  }
}

/** Sends a probe every `gapMs`, without waiting for the one before. */
export async function probeEvery(
  gapMs: number,
  goesOn: (sent: number) => boolean,
  probe: (index: number) => Promise<number>,
): Promise<number[]> {
  const delays: Promise<number>[] = [];
  while (goesOn(delays.length)) {
    await sleep(gapMs);
    delays.push(probe(delays.length));
    // A failure is raised below. Unhandled until then, it would end the benchmark and leave the product running.
    delays.at(-1)!.catch(() => {});
  }
  return Promise.all(delays);
}

/** One beacon a second. */
export async function measureDelay(site: BenchSite, goesOn: (sent: number) => boolean): Promise<number[]> {
  const probes = new Probes(site, 2 * MINUTE);
  const delays = await probeEvery(1000, goesOn, () => probes.send());
  if (delays.includes(Infinity)) throw new Error('A beacon did not show within two minutes.');
  await site.settle();
  return delays;
}
