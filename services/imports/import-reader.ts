/** The first stage of an import: reads and checks all of it, and ends in a preview or a failure. It needs no queue. */
import { Injectable, Logger } from '@nestjs/common';
import type { ImportPreview } from '../../shared/api/imports';
import { Config } from '../config/config';
import { Database, type Transaction } from '../database/database';
import { isBadData } from '../database/failures';
import { storable } from '../database/storable';
import { FileError } from '../files/file-error';
import type { Site } from '../sites/site';
import { UploadStore } from '../uploads/upload-store';
import { Vault, WrongKeyError } from '../vault/vault';
import { clearRows } from './clear-rows';
import { ExportFiles } from './export-files';
import { DataApi, GoogleError } from './google/data-api';
import { Pause, readProperty } from './google/read-property';
import type { ServiceAccount } from './google/service-account';
import type { Lease } from './lease';
import { readTotals } from './totals/totals-file';
import { TotalsStore } from './totals/totals-store';
import { StagedEvents } from './umami/staged-events';
import { readUmami } from './umami/umami-file';

export const GOOGLE_IS_OFF = 'This installation does not call Google. Import a report CSV instead.';

type Finish = (tx: Transaction) => Promise<ImportPreview>;

/** An error that the same data would cause again must end the import. Any other is an outage, and is tried again. */
function asFault(error: unknown): unknown {
  if (!(isBadData(error) || error instanceof TypeError || error instanceof RangeError)) return error;
  new Logger('imports').error('An import could not be read', (error as Error).stack);
  return new FileError('A value is too large, or of a form that cannot be stored.');
}

@Injectable()
export class ImportReader {
  constructor(
    private readonly database: Database,
    private readonly uploads: UploadStore,
    private readonly vault: Vault,
    private readonly config: Config,
  ) {}

  /** Gives how long to wait before the next turn. A file is read from its start, and a property from its last page. */
  async read(lease: Lease, site: Site, signal: AbortSignal): Promise<number> {
    const { source, upload_id, position } = lease.job;
    try {
      if (position === null) await clearRows(lease, signal);
      const finish = await (source === 'ga4_api'
        ? this.fromGoogle(lease, site, signal)
        : this.fromFile(lease, site, signal));
      await lease.write(async (tx) => {
        const preview = await finish(tx);
        if (upload_id) await this.uploads.remove(upload_id, tx);
        return {
          status: 'ready',
          preview,
          progress: 1,
          position: null,
          message: null,
          upload_id: null,
          sealed_key: null,
        };
      });
    } catch (error) {
      if (error instanceof Pause) return error.ms;
      const fault = asFault(error);
      if (!(fault instanceof FileError || fault instanceof GoogleError || fault instanceof WrongKeyError))
        throw error;
      const asked_option = fault instanceof FileError && fault.option !== 'file' ? fault.option : null;
      await lease.change({ position: null });
      await clearRows(lease, signal);
      await lease.change({ status: 'failed', message: storable(fault.message), asked_option });
    }
    return 0;
  }

  private async fromFile(lease: Lease, site: Site, signal: AbortSignal): Promise<Finish> {
    const { source, upload_id, options } = lease.job;
    const upload = await this.uploads.open(upload_id!);
    if (!upload) throw new FileError('The file is no longer stored. Send it again.');
    const files = await ExportFiles.open(upload, options, signal);
    if (source === 'umami') {
      const events = new StagedEvents(lease);
      await readUmami(files, events);
      const preview = await events.preview(this.database, site, files.notes.list());
      return () => Promise.resolve(preview);
    }
    const store = new TotalsStore(lease);
    await readTotals(source === 'plausible' ? source : 'google', files, site.hashRouting, store);
    return (tx) => store.finish(tx, site, files.notes.list());
  }

  private async fromGoogle(lease: Lease, site: Site, signal: AbortSignal): Promise<Finish> {
    const { google } = this.config.imports;
    if (!google) throw new GoogleError('refused', GOOGLE_IS_OFF);
    const account = this.vault.open<ServiceAccount>(Buffer.from(lease.job.sealed_key!, 'base64'));
    const api = new DataApi(google, account, lease.job.options.property_id!, signal);
    const { store, notes } = await readProperty(lease, site, api);
    return (tx) => store.finish(tx, site, notes);
  }
}
