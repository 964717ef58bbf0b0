/** The Prometheus metrics. Counters are this process's own; the gauges of `installation.ts` are everyone's. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { LogFeed } from '../log/log-feed';
import type { LogEntry } from '../log/log-entry';
import { Roles } from '../processes/roles';
import { Installation } from './installation';

export interface Answered {
  method: string;
  /** The pattern, which holds no id and no token. */
  route: string;
  status: number;
  seconds: number;
}

@Injectable()
export class Metrics implements OnModuleInit {
  private readonly registry = new Registry();
  private readonly requests = new Counter({
    name: 'footfall_http_requests_total',
    help: 'Requests that this process answered.',
    labelNames: ['method', 'route', 'status'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'footfall_http_request_duration_seconds',
    help: 'Time from a request to its answer.',
    labelNames: ['method', 'route'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 5, 30],
    registers: [this.registry],
  });
  private readonly written = new Counter({
    name: 'footfall_items_written_total',
    help: 'Items that this process wrote to the log.',
    labelNames: ['type'],
    registers: [this.registry],
  });
  private readonly dropped = new Counter({
    name: 'footfall_items_dropped_total',
    help: 'Accepted items that this process dropped.',
    labelNames: ['reason'],
    registers: [this.registry],
  });
  private watchesRuntime = false;

  constructor(
    private readonly feed: LogFeed,
    private readonly installation: Installation,
    roles: Roles,
  ) {
    const role = new Gauge({
      name: 'footfall_process_role',
      help: '1 for each role of this process.',
      labelNames: ['role'],
      registers: [this.registry],
    });
    for (const each of roles.list) role.set({ role: each }, 1);
  }

  onModuleInit(): void {
    this.feed.listen((_tx, _site, entries) => Promise.resolve(this.countEntries(entries)));
  }

  countRequest({ method, route, status, seconds }: Answered): void {
    this.requests.inc({ method, route, status });
    this.durations.observe({ method, route }, seconds);
  }

  /** In Prometheus's text format. */
  async read(): Promise<string> {
    // Watching the event loop costs a timer, which a process that nobody scrapes is spared.
    if (!this.watchesRuntime) collectDefaultMetrics({ register: this.registry });
    this.watchesRuntime = true;
    return Registry.merge([this.registry, await this.installation.read()]).metrics();
  }

  private countEntries(entries: LogEntry[]): void {
    const written = { event: 0, engagement: 0, identify: 0, payment: 0 };
    for (const { event, dropped } of entries) {
      if (dropped) this.dropped.inc({ reason: dropped });
      else written[event?.type ?? 'payment']++;
    }
    for (const [type, count] of Object.entries(written)) if (count > 0) this.written.inc({ type }, count);
  }
}
