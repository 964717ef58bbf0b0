/** Keeps the state of each site's latest archive import. */
import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { ArchiveImport } from '../../shared/api/archive';
import { AuditLog } from '../audit/audit-log';
import { Database } from '../database/database';
import { Problem } from '../http/problem';
import { Queues } from '../queue/queues';
import type { Site } from '../sites/site';
import { UploadStore } from '../uploads/upload-store';

export interface Progress extends Pick<ArchiveImport, 'status' | 'done' | 'total' | 'messages'> {
  id: string;
  upload_id: string;
  /** `null` once the account is deleted. */
  user: User | null;
}

/** The import's row is gone: the site was reset or deleted. */
export class ImportGone extends Error {}

const UNFINISHED = `status IN ('checking', 'importing')`;

@Injectable()
export class ArchiveImports {
  constructor(
    private readonly database: Database,
    private readonly uploads: UploadStore,
    private readonly queues: Queues,
    private readonly audit: AuditLog,
  ) {}

  async latest(site: Site): Promise<ArchiveImport | null> {
    const [row] = await this.database.query<Omit<ArchiveImport, 'created_at'> & { created_at: Date }>(
      'SELECT name, status, done, total, messages, created_at FROM archive_imports WHERE project_id = $1',
      [site.id],
    );
    return row ? { ...row, created_at: row.created_at.toISOString() } : null;
  }

  async begin(site: Site, user: User, uploadId: string): Promise<void> {
    await this.database.transaction(async (tx) => {
      const { name } = await this.uploads.claim(tx, user.id, uploadId, site.id);
      await tx.query(`DELETE FROM archive_imports WHERE project_id = $1 AND NOT ${UNFINISHED}`, [site.id]);
      const made = await tx.query(
        `INSERT INTO archive_imports (project_id, user_id, upload_id, name) VALUES ($1, $2, $3, $4)
         ON CONFLICT DO NOTHING RETURNING id`,
        [site.id, user.id, uploadId, name],
      );
      if (made.length === 0)
        throw new Problem(409, 'An archive is being imported into this website. Wait for it to end.');
      await this.audit.record(site, user, 'archive.imported', `Began to import the archive "${name}"`, tx);
    });
    // The row is the record. Should this fail, the workers' sweep finds it.
    await this.queueUnfinished().catch(() => {});
  }

  async queueUnfinished(): Promise<void> {
    const jobs = await this.database.query<{ site: string; id: string }>(
      `SELECT public_id AS site, archive_imports.id FROM archive_imports JOIN projects ON projects.id = project_id
       WHERE ${UNFINISHED}`,
    );
    for (const job of jobs) await this.queues.archive.add('import', job, { jobId: job.id });
  }

  async unfinished(site: Site, id: string): Promise<Progress | undefined> {
    const [progress] = await this.database.query<Progress>(
      `SELECT id, upload_id, status, done, total, messages,
         (SELECT to_json(who) FROM (SELECT id, email, is_operator FROM users WHERE users.id = user_id) who) AS user
       FROM archive_imports WHERE project_id = $1 AND id = $2 AND ${UNFINISHED}`,
      [site.id, id],
    );
    return progress;
  }

  async save({ id, status, done, total, messages }: Progress): Promise<void> {
    const saved = await this.database.query(
      `UPDATE archive_imports SET (status, done, total, messages) = ($2, $3, $4, $5)
       WHERE id = $1 AND ${UNFINISHED} AND project_id IN (SELECT id FROM projects) RETURNING id`,
      [id, status, done, total, messages],
    );
    if (saved.length === 0) throw new ImportGone();
  }
}
