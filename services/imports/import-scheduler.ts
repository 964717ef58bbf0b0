/** Wakes the worker. What is to do is recorded in Postgres, so a lost job only delays it until the next sweep. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { IMPORT_LIMITS, WORKING } from '../../shared/imports';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { Queues } from '../queue/queues';
import { UNDO } from './imports.service';

const SWEEP_MS = 2000;

@Injectable()
export class ImportScheduler implements OnApplicationBootstrap {
  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('imports', SWEEP_MS, () => this.sweep());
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
