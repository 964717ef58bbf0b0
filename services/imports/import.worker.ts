/** Gives an import a turn at whatever its status asks for. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { IMPORT_SOURCES } from '../../shared/imports';
import { Database } from '../database/database';
import { lock } from '../database/locks';
import { Queues } from '../queue/queues';
import { RollupScheduler } from '../rollup/rollup-scheduler';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { UploadStore } from '../uploads/upload-store';
import { clearRows } from './clear-rows';
import { ImportReader } from './import-reader';
import { ImportScheduler } from './import-scheduler';
import { Lease, LeaseLost } from './lease';
import { EventFeed } from './umami/event-feed';
import { untilInLog, untilInReports } from './umami/pipeline-waits';
import { removeEvents } from './umami/remove-events';

const IMPORTS_AT_ONCE = 3;

@Injectable()
export class ImportWorker implements OnApplicationBootstrap {
  constructor(
    private readonly queues: Queues,
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly uploads: UploadStore,
    private readonly reader: ImportReader,
    private readonly events: EventFeed,
    private readonly scheduler: ImportScheduler,
    private readonly rollups: RollupScheduler,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.queues.work('import', IMPORTS_AT_ONCE, async ({ site: publicId, id }) => {
      const site = await this.sites.find(publicId);
      const lease = site && (await Lease.take(this.database, id));
      if (!lease) return;
      const { stopping } = this.queues;
      let waitMs = 0;
      try {
        waitMs = await this.turn(lease, site, stopping);
      } catch (error) {
        if (error instanceof LeaseLost || stopping.aborted) return;
        throw error;
      } finally {
        await lease.release(waitMs);
      }
      if (lease.job.status === 'importing') this.scheduler.requestSoon(publicId, id);
    });
  }

  /** Gives how long to wait before the next. */
  private async turn(lease: Lease, site: Site, signal: AbortSignal): Promise<number> {
    const { status } = lease.job;
    if (status === 'reading') return this.reader.read(lease, site, signal);
    await (status === 'importing' ? this.events.feed(lease, site, signal) : this.undo(lease, site, signal));
    return 0;
  }

  private async undo(lease: Lease, site: Site, signal: AbortSignal): Promise<void> {
    const { id, source, upload_id, started_at } = lease.job;
    await clearRows(lease, signal);
    if (started_at && IMPORT_SOURCES[source].kind === 'events') await this.undoEvents(lease, site, signal);
    await lease.write(async (tx) => {
      if (upload_id) await this.uploads.remove(upload_id, tx);
      await tx.query('DELETE FROM imports WHERE id = $1', [id]);
      return {};
    });
  }

  private async undoEvents(lease: Lease, site: Site, signal: AbortSignal): Promise<void> {
    // What is still queued would arrive after its removal.
    await untilInLog(this.queues, site, signal);
    const share = 1 / Math.max(1, lease.job.preview?.figures.visitors ?? 0);
    for (let isLeft = true; isLeft;) {
      signal.throwIfAborted();
      await lease.write(
        async (tx) => {
          const { position, progress } = lease.job;
          const step = await removeEvents(tx, lease.key, (position as { after: string } | null)?.after);
          isLeft = step !== undefined;
          return step
            ? { position: { after: step.after }, progress: Math.min(0.99, progress + step.visitors * share) }
            : {};
        },
        (tx) => lock(tx, 'rollup', site.id),
      );
      this.rollups.requestSoon(site.publicId);
    }
    await untilInReports(this.database, site, signal);
  }
}
