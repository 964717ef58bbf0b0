/** Works off the `removals` table in short transactions, so that a removal resumes after a crash. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database/database';
import { Chores } from '../processes/chores';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import { SitesRepository } from '../sites/sites.repository';
import { MINUTE, SECOND } from '../time/span';
import { ParquetSweep } from './parquet-sweep';
import { stepPurge } from './purge';
import { RetentionService } from './retention.service';
import { stepTrim } from './trim';

interface Removal {
  id: number;
  kind: 'purge' | 'trim' | 'files';
  site: string | null;
  purged_id: number | null;
}

@Injectable()
export class RemovalWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private isStopped = false;

  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly retention: RetentionService,
    private readonly files: ParquetSweep,
    private readonly rollups: RollupScheduler,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('removal', SECOND, () => this.work());
    this.chores.repeatInWorker('retention', 10 * MINUTE, () => this.retention.requestDueTrims());
    // Every process has Parquet files of its own.
    this.chores.repeat('parquet', MINUTE, () => this.files.sweep());
  }

  onModuleDestroy(): void {
    this.isStopped = true;
  }

  /** Removals take turns, and one that fails waits a little, so that none holds up another. */
  private async work(): Promise<void> {
    while (!this.isStopped) {
      const [removal] = await this.database.query<Removal>(
        `UPDATE removals SET due_at = now() + interval '10 s' WHERE id = (
           SELECT id FROM removals WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED
         ) RETURNING *`,
      );
      if (!removal) return;
      if (await this.step(removal))
        await this.database.query('UPDATE removals SET due_at = now() WHERE id = $1', [removal.id]);
      else await this.finish(removal);
    }
  }

  /** Returns whether more may be left. */
  private async step({ kind, site: publicId, purged_id }: Removal): Promise<boolean> {
    if (kind === 'purge') return this.database.transaction((tx) => stepPurge(tx, purged_id!));
    const site = kind === 'trim' && (await this.sites.find(publicId!));
    return site ? this.database.transaction((tx) => stepTrim(tx, site)) : false;
  }

  private async finish({ id, kind, site }: Removal): Promise<void> {
    if (site) await this.files.sweep(site);
    if (site && kind !== 'purge') this.rollups.requestSoon(site);
    // A request or job that began before the site went may yet write a row, so a purge looks once more.
    await this.database.query(
      site && kind === 'purge'
        ? `UPDATE removals SET site = NULL, due_at = now() + interval '15 min' WHERE id = $1`
        : 'DELETE FROM removals WHERE id = $1',
      [id],
    );
  }
}
