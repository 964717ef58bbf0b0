/** Wakes the worker. What is to do is recorded in Postgres, so a lost job only delays it until the next sweep. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { IMPORT_LIMITS, WORKING } from '../../shared/imports';
import { Database } from '../database/database';
import { Roles } from '../processes/roles';
import { Queues } from '../queue/queues';
import { Repeater } from '../time/repeater';
import { UNDO } from './imports.service';

const SWEEP_MS = 2000;

@Injectable()
export class ImportScheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly sweeper = new Repeater('imports', SWEEP_MS, () => this.sweep());

  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly roles: Roles,
  ) {}

  onApplicationBootstrap(): void {
    this.roles.startInWorker(this.sweeper);
  }

  onModuleDestroy(): void {
    this.sweeper.stop();
  }

  /** Does not wait, and cannot fail. */
  requestSoon(site: string, id: string): void {
    this.request(site, id).catch(() => {});
  }

  private async request(site: string, id: string): Promise<void> {
    await this.queues.import.add('turn', { site, id }, { deduplication: { id, keepLastIfActive: true } });
  }

  private async sweep(): Promise<void> {
    const due = await this.database.query<{ site: string; id: string }>(
      `WITH abandoned AS (
         UPDATE imports SET ${UNDO} WHERE id IN (
           SELECT id FROM imports WHERE status IN ('reading', 'ready', 'failed')
             AND created_at < now() - $2 * interval '1 day' FOR UPDATE SKIP LOCKED
         )
       )
       SELECT public_id AS site, imports.id FROM imports JOIN projects ON projects.id = project_id
       WHERE status = ANY($1) AND due_at <= now()`,
      [WORKING, IMPORT_LIMITS.waitingDays],
    );
    for (const { site, id } of due) await this.request(site, id);
  }
}
