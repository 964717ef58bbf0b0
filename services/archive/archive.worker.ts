/** Runs archive imports, and takes them up again after a crash. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { isBadData } from '../database/failures';
import { storable } from '../database/storable';
import { FileError } from '../files/file-error';
import { Chores } from '../processes/chores';
import { Queues } from '../queue/queues';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { UploadStore } from '../uploads/upload-store';
import { ArchiveImports, ImportGone, type Progress } from './archive-imports';
import { ArchiveRestorer } from './archive-restorer';
import { unpack } from './unpacked-archive';
import { Workspace } from './workspace';

const JOBS_AT_ONCE = 2;
const SWEEP_MS = 10_000;
const MOST_MESSAGES = 20;

@Injectable()
export class ArchiveWorker implements OnApplicationBootstrap {
  constructor(
    private readonly queues: Queues,
    private readonly chores: Chores,
    private readonly sites: SitesRepository,
    private readonly imports: ArchiveImports,
    private readonly uploads: UploadStore,
    private readonly workspace: Workspace,
    private readonly restorer: ArchiveRestorer,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.queues.work('archive', JOBS_AT_ONCE, ({ site, id }) => this.handle(site, id));
    this.chores.repeatInWorker('archives', SWEEP_MS, () => this.imports.queueUnfinished());
  }

  /** A fault of the file ends the import. Any other fails the job, which runs again. */
  private async handle(publicId: string, id: string): Promise<void> {
    const site = await this.sites.find(publicId);
    const progress = site && (await this.imports.unfinished(site, id));
    if (!site || !progress) return;
    try {
      const fault = await this.workspace.use((folder) => this.run(site, progress, folder)).catch(faultOfFile);
      await this.imports.save(
        fault
          ? { ...progress, status: 'failed', messages: [storable(fault)] }
          : { ...progress, status: 'done' },
      );
    } catch (error) {
      if (!(error instanceof ImportGone)) throw error;
    }
    await this.uploads.remove(progress.upload_id);
  }

  private async run(site: Site, progress: Progress, folder: string): Promise<undefined> {
    const { user, messages } = progress;
    const source = await this.uploads.open(progress.upload_id);
    if (!source) throw new FileError('The uploaded file has expired. Send it again.');
    if (!user) throw new FileError('The account that began the import was deleted. Send the file again.');
    const run = {
      site,
      user,
      progress,
      archive: await unpack(source, folder),
      tell: (message: string): void => {
        if (messages.length < MOST_MESSAGES && !messages.includes(message)) messages.push(message);
      },
      save: async (): Promise<void> => {
        await this.imports.save(progress);
        this.queues.stopping.throwIfAborted();
      },
    };
    if (progress.status === 'checking') {
      await this.restorer.check(run);
      await this.imports.save(Object.assign(progress, { status: 'importing', done: 0 }));
    }
    await this.restorer.restore(run);
  }
}

function faultOfFile(error: unknown): string {
  if (error instanceof FileError) return error.message;
  if (isBadData(error)) return `The archive holds a row that cannot be stored: ${(error as Error).message}`;
  throw error;
}
