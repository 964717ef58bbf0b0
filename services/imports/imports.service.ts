/** What people do with imports. Each step only changes a row, and a worker does the rest. */
import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { Import, ImportHints, ImportList, ImportStart, NewImport } from '../../shared/api/imports';
import { IMPORT_LIMITS, IMPORT_SOURCES, type ImportStatus } from '../../shared/imports';
import { projectNotFound } from '../access/refusals';
import { AuditLog } from '../audit/audit-log';
import { Config } from '../config/config';
import { Database, type Sql, type Transaction } from '../database/database';
import { lock } from '../database/locks';
import { isUuid } from '../database/uuid';
import { Problem } from '../http/problem';
import { holdSite } from '../sites/hold-site';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { DAY } from '../time/span';
import { UploadStore } from '../uploads/upload-store';
import { Vault } from '../vault/vault';
import { readServiceAccount } from './google/service-account';
import { GOOGLE_IS_OFF } from './import-reader';
import type { StoredImport } from './lease';

/** The earliest date that the Data API takes. */
const GOOGLE_BEGINS = '2015-08-14';
/** Hands the import to the next worker, and takes it from one that is at work. */
const ANEW = `progress = 0, position = NULL, message = NULL, asked_option = NULL, lease = NULL, due_at = now()`;
export const UNDO = `status = 'undoing', sealed_key = NULL, ${ANEW}`;

/** `null` is the command line. */
type Actor = Pick<User, 'id'> | null;
type Input = Pick<StoredImport, 'name' | 'options'> & Partial<Pick<StoredImport, 'upload_id' | 'sealed_key'>>;

function present(stored: StoredImport): Import {
  const { id, source, name, status, progress, preview, events_added, message, asked_option } = stored;
  return {
    id,
    source,
    name,
    status,
    progress,
    preview,
    events_added,
    message,
    asked_option,
    created_at: stored.created_at.toISOString(),
  };
}

const titleOf = ({ source, name }: StoredImport): string => `"${name}" from ${IMPORT_SOURCES[source].tool}`;

@Injectable()
export class ImportsService {
  constructor(
    private readonly database: Database,
    private readonly uploads: UploadStore,
    private readonly vault: Vault,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

  async list(site: Site): Promise<ImportList> {
    const rows = await this.database.query<StoredImport>(
      'SELECT * FROM imports WHERE project_id = $1 ORDER BY created_at DESC',
      [site.id],
    );
    return { imports: rows.map(present), can_reach_google: this.config.imports.google !== null };
  }

  async find(site: Site, id: string): Promise<Import> {
    return present(await this.stored(this.database, site, id));
  }

  create(site: Site, actor: Actor, asked: NewImport): Promise<Import> {
    return this.database.transaction(async (tx) => {
      await this.checkRoom(tx, site);
      const { name, options, upload_id, sealed_key } =
        asked.source === 'ga4_api'
          ? this.fromGoogle(site, asked)
          : await this.fromUpload(tx, site, actor, asked);
      const [made] = await tx.query<StoredImport>(
        `INSERT INTO imports (project_id, source, name, options, upload_id, sealed_key)
         VALUES ($1, $2, $3, $4, $5, $6) RETURNING *`,
        [site.id, asked.source, name, options, upload_id, sealed_key],
      );
      return present(made!);
    });
  }

  /** Reads a failed import again, with the answer to its question. */
  retry(site: Site, id: string, hints: ImportHints): Promise<Import> {
    return this.database.transaction(async (tx) => {
      await this.expect(tx, site, id, 'failed', 'Only an import that failed can be tried again.');
      return this.update(tx, id, `status = 'reading', options = options || $2, ${ANEW}`, hints);
    });
  }

  /** Daily totals are already stored, and count from this moment. */
  start(site: Site, actor: Actor, id: string, { skip_overlap }: ImportStart): Promise<Import> {
    return this.database.transaction(async (tx) => {
      const stored = await this.expect(
        tx,
        site,
        id,
        'ready',
        'Only an import that shows its preview can be started.',
      );
      const { overlap } = stored.preview!;
      await this.audit.record(site, actor, 'import.started', `Imported ${titleOf(stored)}`, tx);
      return this.update(
        tx,
        id,
        `status = $2, options = options || $3, started_at = clock_timestamp(), ${ANEW}`,
        IMPORT_SOURCES[stored.source].kind === 'totals' ? 'done' : 'importing',
        skip_overlap && overlap ? { before: Date.parse(overlap.since) } : {},
      );
    });
  }

  /** At any stage. Daily totals stop counting at once. */
  undo(site: Site, actor: Actor, id: string): Promise<Import> {
    return this.database.transaction(async (tx) => {
      const stored = await this.stored(tx, site, id, 'FOR UPDATE');
      if (stored.status === 'undoing') return present(stored);
      if (['importing', 'done'].includes(stored.status))
        await this.audit.record(site, actor, 'import.undone', `Undid the import of ${titleOf(stored)}`, tx);
      return this.update(tx, id, UNDO);
    });
  }

  private async checkRoom(tx: Transaction, site: Site): Promise<void> {
    await lock(tx, 'additions', site.id);
    if (!(await holdSite(tx, site.id))) throw projectNotFound();
    const [count] = await tx.query<{ all: number; unfinished: number }>(
      `SELECT count(*) AS all, count(*) FILTER (WHERE status <> 'done') AS unfinished
       FROM imports WHERE project_id = $1 AND status <> 'undoing'`,
      [site.id],
    );
    const { perSite, unfinishedPerSite } = IMPORT_LIMITS;
    if (count!.all >= perSite)
      throw new Problem(409, `A website may have ${perSite} imports. Undo one first.`);
    if (count!.unfinished >= unfinishedPerSite)
      throw new Problem(
        409,
        `A website may have ${unfinishedPerSite} unfinished imports. Start or discard one first.`,
      );
  }

  private async fromUpload(
    tx: Sql,
    site: Site,
    actor: Actor,
    asked: Exclude<NewImport, { source: 'ga4_api' }>,
  ): Promise<Input> {
    const { upload_id, date_order, decimal_mark, website_id } = asked;
    // The command line has stored its file with the site itself.
    const upload = actor
      ? await this.uploads.claim(tx, actor.id, upload_id, site.id)
      : await this.uploads.open(upload_id);
    return { name: upload!.name, upload_id, options: { date_order, decimal_mark, website_id } };
  }

  private fromGoogle(site: Site, asked: Extract<NewImport, { source: 'ga4_api' }>): Input {
    if (!this.config.imports.google) throw new Problem(409, GOOGLE_IS_OFF);
    const account = readServiceAccount(asked.service_account_key);
    const property_id = asked.property_id.replace(/\D/g, '');
    // Today's figures would change between one page and the next.
    const yesterday = new Calendar(site.timezone).dateOf(Date.now() - DAY);
    const from = asked.from && asked.from > GOOGLE_BEGINS ? asked.from : GOOGLE_BEGINS;
    const to = asked.to && asked.to < yesterday ? asked.to : yesterday;
    if (from > to) throw Problem.field('from', `must not be after ${to}`);
    return {
      name: `Property ${property_id}`,
      options: { property_id, from, to },
      sealed_key: this.vault.seal(account).toString('base64'),
    };
  }

  private async stored(sql: Sql, site: Site, id: string, locking = ''): Promise<StoredImport> {
    // The site's row comes first, as for a worker and a removal.
    if (locking) await holdSite(sql, site.id);
    const [stored] = await sql.query<StoredImport>(
      `SELECT * FROM imports WHERE project_id = $1 AND id = $2 ${locking}`,
      [site.id, isUuid(id) ? id : null],
    );
    if (!stored) throw new Problem(404, 'The import was not found.');
    return stored;
  }

  private async expect(
    tx: Sql,
    site: Site,
    id: string,
    status: ImportStatus,
    otherwise: string,
  ): Promise<StoredImport> {
    const stored = await this.stored(tx, site, id, 'FOR UPDATE');
    if (stored.status !== status) throw new Problem(409, otherwise);
    return stored;
  }

  private async update(tx: Sql, id: string, sets: string, ...values: unknown[]): Promise<Import> {
    const [stored] = await tx.query<StoredImport>(`UPDATE imports SET ${sets} WHERE id = $1 RETURNING *`, [
      id,
      ...values,
    ]);
    return present(stored!);
  }
}
