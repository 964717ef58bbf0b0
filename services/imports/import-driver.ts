/** Runs imports from the command line. It reads by itself, and leaves raw events to a server's workers. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Import } from '../../shared/api/imports';
import { AuditLog } from '../audit/audit-log';
import type { Config } from '../config/config';
import type { Database } from '../database/database';
import { Problem } from '../http/problem';
import { liveProcesses } from '../processes/process-registry';
import type { Site } from '../sites/site';
import { UploadStore } from '../uploads/upload-store';
import { Vault } from '../vault/vault';
import { ImportReader } from './import-reader';
import { ImportsService } from './imports.service';
import { Lease, LeaseLost } from './lease';

const LOOK_MS = 200;

export class ImportDriver {
  readonly uploads: UploadStore;
  readonly imports: ImportsService;
  private readonly reader: ImportReader;

  constructor(
    private readonly database: Database,
    config: Config,
    readonly site: Site,
    readonly signal: AbortSignal,
  ) {
    const vault = new Vault(config);
    this.uploads = new UploadStore(database);
    this.imports = new ImportsService(database, this.uploads, vault, new AuditLog(database), config);
    this.reader = new ImportReader(database, this.uploads, vault, config);
  }

  /** Follows an import until its status changes, or no process is left to change it. Nothing, once it is gone. */
  async follow({ id, status }: Import, onProgress: (state: Import) => void): Promise<Import | undefined> {
    let reading: Promise<void> | undefined;
    let failure: Error | undefined;
    try {
      for (;;) {
        if (status === 'reading')
          reading ??= this.read(id).then(
            () => (reading = undefined),
            (error: Error) => void (failure = error),
          );
        const state = await this.imports.find(this.site, id);
        if (state.status !== status || (status !== 'reading' && !(await this.hasWorker()))) return state;
        onProgress(state);
        await sleep(LOOK_MS, undefined, { signal: this.signal });
        if (failure) throw failure;
      }
    } catch (error) {
      if (error instanceof Problem && error.status === 404) return undefined;
      throw error;
    } finally {
      await reading;
    }
  }

  private async hasWorker(): Promise<boolean> {
    return (await liveProcesses(this.database)).some(({ roles }) => roles.includes('worker'));
  }

  /** Does nothing while a worker has it. */
  private async read(id: string): Promise<void> {
    const lease = await Lease.take(this.database, id, ['reading']);
    let waitMs = 0;
    try {
      if (lease) waitMs = await this.reader.read(lease, this.site, this.signal);
    } catch (error) {
      if (!(error instanceof LeaseLost)) throw error;
    } finally {
      await lease?.release(waitMs);
    }
  }
}
