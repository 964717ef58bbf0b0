/** Keeps large files in Postgres, in chunks, so that any process can read what another has received. */
import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { UploadState } from '../../shared/api/files';
import { sizeInWords, UPLOAD_LIMITS } from '../../shared/files';
import { Database, type Sql } from '../database/database';
import { isUuid } from '../database/uuid';
import type { Source } from '../files/source';
import { Problem } from '../http/problem';

const CHUNK_BYTES = 1024 * 1024;
const STATE = 'id, name, size, received';
const WAITING_FOR = `interval '1 day'`;
const CLAIMED_FOR = `interval '7 days'`;

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* chunksOf(bytes: Bytes): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let length = 0;
  for await (const piece of bytes) {
    held.push(piece);
    length += piece.length;
    if (length < CHUNK_BYTES) continue;
    let rest = Buffer.concat(held);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
    [held, length] = [[rest], rest.length];
  }
  if (length > 0) yield Buffer.concat(held);
}

export function checkUploadSize(size: number): void {
  if (size > UPLOAD_LIMITS.bytes)
    throw new Problem(413, `The file is larger than ${sizeInWords(UPLOAD_LIMITS.bytes)}.`);
}

@Injectable()
export class UploadStore {
  constructor(private readonly database: Database) {}

  /** Makes room for a file that the user will send in parts. */
  async begin(userId: string, name: string, size: number): Promise<UploadState> {
    checkUploadSize(size);
    return this.database.transaction(async (tx) => {
      await tx.query('SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE', [userId]);
      await tx.query(
        `UPDATE uploads SET user_id = NULL, expires_at = 'epoch'
         WHERE id IN (SELECT id FROM uploads WHERE user_id = $1 ORDER BY expires_at DESC OFFSET $2)`,
        [userId, UPLOAD_LIMITS.waitingPerUser - 1],
      );
      const [upload] = await tx.query<UploadState>(
        `INSERT INTO uploads (user_id, name, size, expires_at)
         VALUES ($1, $2, $3, clock_timestamp() + ${WAITING_FOR}) RETURNING ${STATE}`,
        [userId, name, size],
      );
      return upload!;
    });
  }

  async ofUser(userId: string, id: string, sql: Sql = this.database): Promise<UploadState> {
    const [upload] = await sql.query<UploadState>(
      `SELECT ${STATE} FROM uploads WHERE id = $1 AND user_id = $2 AND expires_at > now()`,
      [isUuid(id) ? id : null, userId],
    );
    if (!upload) throw new Problem(404, 'The upload was not found. Send the file again.');
    return upload;
  }

  /** Stores a part. Each chunk commits by itself, so a part that is cut off goes on from `received`. */
  async append(upload: UploadState, bytes: Bytes): Promise<UploadState> {
    let { received } = upload;
    for await (const chunk of chunksOf(bytes)) {
      if (received + chunk.length > upload.size)
        throw new Problem(413, `The file is larger than the ${upload.size} bytes that were announced.`);
      await this.addChunk(upload.id, received, chunk);
      received += chunk.length;
    }
    return { ...upload, received };
  }

  /** Stores a file that this process makes or reads, for a week, and gives its id. `projectId` is the internal one. */
  async save(projectId: number | null, name: string, bytes: Bytes): Promise<string> {
    const [upload] = await this.database.query<UploadState>(
      `INSERT INTO uploads (project_id, name, size, expires_at)
       VALUES ($1, $2, 0, now() + ${CLAIMED_FOR}) RETURNING ${STATE}`,
      [projectId, name],
    );
    const { id } = upload!;
    try {
      let size = 0;
      for await (const chunk of chunksOf(bytes)) {
        checkUploadSize(size + chunk.length);
        await this.addChunk(id, size, chunk);
        size += chunk.length;
      }
      await this.database.query('UPDATE uploads SET size = received WHERE id = $1', [id]);
      return id;
    } catch (error) {
      await this.remove(id);
      throw error;
    }
  }

  /** Hands a user's whole file to a site, which keeps it for a week unless it is removed. */
  async claim(sql: Sql, userId: string, id: string, projectId: number): Promise<UploadState> {
    const upload = await this.ofUser(userId, id, sql);
    if (upload.received < upload.size)
      throw Problem.field(
        'upload_id',
        `names a file of which ${upload.size - upload.received} bytes are missing`,
        409,
      );
    const claimed = await sql.query(
      `UPDATE uploads SET user_id = NULL, project_id = $2, expires_at = now() + ${CLAIMED_FOR}
       WHERE id = $1 AND user_id IS NOT NULL RETURNING id`,
      [id, projectId],
    );
    if (claimed.length === 0) throw Problem.field('upload_id', 'names a file that is already in use', 409);
    return upload;
  }

  /** Nothing, if it has expired or been removed. It checks no rights. */
  async open(id: string): Promise<Source | undefined> {
    const [upload] = await this.database.query<UploadState>(
      `UPDATE uploads SET expires_at = greatest(expires_at, now() + ${WAITING_FOR})
       WHERE id = $1 AND expires_at > now() RETURNING ${STATE}`,
      [id],
    );
    if (!upload) return undefined;
    const { name, received: size } = upload;
    return {
      name,
      size,
      read: (start = 0, end = size) =>
        Readable.from(this.range(id, start, Math.min(end, size)), { objectMode: false }),
    };
  }

  /** The file is gone at once, and its chunks with the next sweep. */
  async remove(id: string, sql: Sql = this.database): Promise<void> {
    await sql.query(`UPDATE uploads SET user_id = NULL, expires_at = 'epoch' WHERE id = $1`, [id]);
  }

  async sweep(): Promise<void> {
    await this.database.query(
      'DELETE FROM uploads WHERE id IN (SELECT id FROM uploads WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)',
    );
  }

  private async addChunk(id: string, start: number, chunk: Buffer): Promise<void> {
    const added = await this.database.query(
      `WITH moved AS (
         UPDATE uploads SET received = received + $4 WHERE id = $1 AND received = $2 AND expires_at > now() RETURNING id
       )
       INSERT INTO upload_chunks SELECT id, $2, $3 FROM moved RETURNING start`,
      [id, start, chunk, chunk.length],
    );
    if (added.length === 0) throw new Problem(409, 'The upload was changed or removed meanwhile.');
  }

  private async *range(id: string, start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at < end;) {
      const [chunk] = await this.database.query<{ bytes: Buffer }>(
        `SELECT substring(bytes FROM ($2 - start + 1)::int FOR $3) AS bytes FROM upload_chunks
         WHERE upload_id = $1 AND start <= $2 ORDER BY start DESC LIMIT 1`,
        [id, at, Math.min(end - at, CHUNK_BYTES)],
      );
      if (!chunk?.bytes.length) throw new Error('The upload was removed while it was being read');
      at += chunk.bytes.length;
      yield chunk.bytes;
    }
  }
}
