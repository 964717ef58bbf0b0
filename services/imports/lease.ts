/** One process works on an import at a time. Each write proves that it still may, so a stalled one does no harm. */
import { randomUUID } from 'node:crypto';
import type { ImportHints, ImportPreview } from '../../shared/api/imports';
import { WORKING, type ImportSource, type ImportStatus } from '../../shared/imports';
import type { Database, Transaction } from '../database/database';
import { holdSite } from '../sites/hold-site';
import { SECOND } from '../time/span';

const LEASE_SECONDS = 15;
const RENEW_MS = 3 * SECOND;

export interface ImportOptions extends ImportHints {
  property_id?: string;
  from?: string;
  to?: string;
  /** Raw events from this instant on are left out. */
  before?: number;
}

export interface StoredImport {
  project_id: number;
  id: string;
  source: ImportSource;
  name: string;
  status: ImportStatus;
  upload_id: string | null;
  options: ImportOptions;
  sealed_key: string | null;
  position: unknown;
  progress: number;
  preview: ImportPreview | null;
  events_added: number;
  message: string | null;
  asked_option: string | null;
  created_at: Date;
  started_at: Date | null;
}

export type Change = Partial<Omit<StoredImport, 'project_id' | 'id' | 'source' | 'name' | 'created_at'>>;

/** The import was undone, its site is gone, or another process has taken over. */
export class LeaseLost extends Error {}

export class Lease {
  private readonly renewing = setInterval(() => void this.renew().catch(() => {}), RENEW_MS).unref();

  private constructor(
    private readonly database: Database,
    private readonly token: string,
    readonly job: StoredImport,
  ) {}

  /** Nothing, if the import needs no work now. */
  static async take(database: Database, id: string, statuses = WORKING): Promise<Lease | undefined> {
    const token = randomUUID();
    const [job] = await database.query<StoredImport>(
      `UPDATE imports SET lease = $2, due_at = clock_timestamp() + $3 * interval '1 second'
       WHERE id = (SELECT id FROM imports WHERE id = $1 AND status = ANY($4) AND due_at <= now() FOR UPDATE SKIP LOCKED)
       RETURNING *`,
      [id, token, LEASE_SECONDS, statuses],
    );
    return job && new Lease(database, token, job);
  }

  /** `$1` and `$2` of the queries that are about this import's rows. */
  get key(): [projectId: number, importId: string] {
    return [this.job.project_id, this.job.id];
  }

  /**
   * Commits the work together with the change that it gives. The site cannot be reset or deleted meanwhile.
   * `first` takes a lock that must come before the site's row.
   */
  async write(
    work: (tx: Transaction) => Promise<Change>,
    first?: (tx: Transaction) => Promise<void>,
  ): Promise<void> {
    const { job } = this;
    const change = await this.database.transaction(async (tx) => {
      await first?.(tx);
      const hasSite = await holdSite(tx, job.project_id);
      const held = await tx.query('SELECT FROM imports WHERE id = $1 AND lease = $2 FOR UPDATE', [
        job.id,
        this.token,
      ]);
      if (!hasSite || held.length === 0) throw new LeaseLost();
      const made = await work(tx);
      const sets = Object.keys(made).map((column, index) => `, ${column} = $${index + 3}`);
      await tx.query(
        `UPDATE imports SET due_at = clock_timestamp() + $2 * interval '1 second' ${sets.join('')} WHERE id = $1`,
        [job.id, LEASE_SECONDS, ...Object.values(made)],
      );
      return made;
    });
    Object.assign(job, change);
  }

  change(change: Change): Promise<void> {
    return this.write(() => Promise.resolve(change));
  }

  /** Lets the next worker go on, at once or after a wait. */
  async release(waitMs = 0): Promise<void> {
    clearInterval(this.renewing);
    await this.database.query(
      `UPDATE imports SET lease = NULL, due_at = now() + $3 * interval '1 millisecond' WHERE id = $1 AND lease = $2`,
      [this.job.id, this.token, waitMs],
    );
  }

  private async renew(): Promise<void> {
    // A write holds the row, and renews the lease itself.
    await this.database.query(
      `UPDATE imports SET due_at = clock_timestamp() + $3 * interval '1 second'
       WHERE id = (SELECT id FROM imports WHERE id = $1 AND lease = $2 FOR UPDATE SKIP LOCKED)`,
      [this.job.id, this.token, LEASE_SECONDS],
    );
  }
}
