/** Gauges of the whole installation, read anew for each scrape. What cannot be read is left out, never stale. */
import { Injectable } from '@nestjs/common';
import { Gauge, Registry } from 'prom-client';
import { ROLES } from '../config/process-settings';
import { Database } from '../database/database';
import { liveProcesses, type LiveProcess } from '../processes/process-registry';
import { Queues } from '../queue/queues';
import { SECOND } from '../time/span';
import { withTimeout } from '../time/timeout';
import { readQueueStates } from './queue-states';

const TIMEOUT_MS = 5 * SECOND;
const STATES = ['waiting', 'active', 'delayed', 'failed'] as const;

@Injectable()
export class Installation {
  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
  ) {}

  async read(): Promise<Registry> {
    const [queues, stored] = await Promise.all([
      readQueueStates(this.queues),
      withTimeout(this.stored(), TIMEOUT_MS).catch(() => null),
    ]);
    const registry = new Registry();
    const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
      new Gauge({ name: `footfall_${name}`, help, labelNames, registers: [registry] });

    const up = gauge('service_up', '1 if this process reaches the service.', 'service');
    up.set({ service: 'database' }, stored ? 1 : 0);
    up.set({ service: 'queue' }, queues ? 1 : 0);

    if (queues) {
      const jobs = gauge('queue_jobs', 'Unfinished jobs.', 'queue', 'state');
      const oldest = gauge(
        'queue_oldest_job_seconds',
        'The age of the oldest unfinished job, or 0.',
        'queue',
      );
      const paused = gauge('queue_paused', '1 if the queue is paused.', 'queue');
      for (const { name: queue, ...held } of queues) {
        for (const state of STATES) jobs.set({ queue, state }, held[state]);
        oldest.set({ queue }, held.oldest_seconds ?? 0);
        paused.set({ queue }, Number(held.is_paused));
      }
    }
    if (stored) {
      gauge('failed_items', 'Events and payments that were set aside.').set(stored.failed);
      const processes = gauge('processes', 'Live processes with the role.', 'role');
      for (const role of ROLES)
        processes.set({ role }, stored.processes.filter(({ roles }) => roles.includes(role)).length);
    }
    return registry;
  }

  private async stored(): Promise<{ failed: number; processes: LiveProcess[] }> {
    const [row] = await this.database.query<{ count: number }>(
      'SELECT count(*) FROM failed_items JOIN projects ON id = project_id',
    );
    return { failed: row!.count, processes: await liveProcesses(this.database) };
  }
}
