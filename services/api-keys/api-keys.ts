import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import type { ApiKey, CreatedApiKey, KeyScope, NewApiKey } from '../../shared/api/api-keys';
import { LIMITS } from '../../shared/limits';
import { hashToken, newToken } from '../access/tokens';
import { AuditLog } from '../audit/audit-log';
import { Database } from '../database/database';
import { gatherReads } from '../database/gather-reads';
import { lock } from '../database/locks';
import { isUuid } from '../database/uuid';
import { Problem } from '../http/problem';
import type { Site } from '../sites/site';
import { SiteCache } from '../sites/site-cache';

export interface KeyGrant {
  id: string;
  site: Site;
  scopes: KeyScope[];
  isMakerSuspended: boolean;
}

interface KeyRow {
  hash: string;
  id: string;
  scopes: KeyScope[];
  public_id: string;
  is_stale: boolean;
  is_maker_suspended: boolean;
}

const PREFIX_LENGTH = 9;
const COLUMNS = `id, name, scopes, prefix, created_at, last_used_at,
  (SELECT coalesce(display_name, email) FROM users WHERE users.id = created_by) AS created_by`;
const IS_STALE = `(last_used_at IS NULL OR last_used_at < now() - interval '1 minute')`;

@Injectable()
export class ApiKeys {
  private readonly readKey = gatherReads(0, (hashes) => this.readKeys(hashes));

  constructor(
    private readonly database: Database,
    private readonly sites: SiteCache,
    private readonly audit: AuditLog,
  ) {}

  list(site: Site): Promise<ApiKey[]> {
    return this.database.query(
      `SELECT ${COLUMNS} FROM api_keys WHERE project_id = $1 ORDER BY created_at DESC`,
      [site.id],
    );
  }

  create(site: Site, { name, scopes }: NewApiKey, maker: User | null = null): Promise<CreatedApiKey> {
    const key = `ff_${newToken()}`;
    return this.database.transaction(async (tx) => {
      await lock(tx, 'accounts', site.id);
      const held = await tx.query('SELECT FROM api_keys WHERE project_id = $1', [site.id]);
      if (held.length >= LIMITS.keysPerSite)
        throw new Problem(409, `A website may have ${LIMITS.keysPerSite} API keys. Revoke one first.`);
      const [row] = await tx.query<ApiKey>(
        `INSERT INTO api_keys (project_id, name, scopes, key_hash, prefix, created_by)
         VALUES ($1, $2, $3, $4, $5, $6) RETURNING ${COLUMNS}`,
        [site.id, name, [...new Set(scopes)].sort(), hashToken(key), key.slice(0, PREFIX_LENGTH), maker?.id],
      );
      await this.audit.record(
        site,
        maker,
        'api_key.created',
        `Made the API key "${name}" (${row!.scopes.join(', ')})`,
        tx,
      );
      return { ...row!, key };
    });
  }

  /** Whether the site had it. */
  async revoke(site: Site, id: string, user: User): Promise<boolean> {
    if (!isUuid(id)) return false;
    return this.database.transaction(async (tx) => {
      const [key] = await tx.query<{ name: string }>(
        'DELETE FROM api_keys WHERE project_id = $1 AND id = $2 RETURNING name',
        [site.id, id],
      );
      if (key)
        await this.audit.record(site, user, 'api_key.revoked', `Revoked the API key "${key.name}"`, tx);
      return key !== undefined;
    });
  }

  /** Never cached, so a revoked key fails its next request. Its use is written down once a minute at most. */
  async find(key: string): Promise<KeyGrant | undefined> {
    const row = await this.readKey(hashToken(key).toString('hex'));
    const site = row && (await this.sites.find(row.public_id));
    if (!site) return undefined;
    // Failing to note a use is no reason to refuse it.
    if (row.is_stale) {
      await this.database
        .query(`UPDATE api_keys SET last_used_at = now() WHERE id = $1 AND ${IS_STALE}`, [row.id])
        .catch(() => {});
    }
    return { id: row.id, scopes: row.scopes, site, isMakerSuspended: row.is_maker_suspended };
  }

  private async readKeys(hashes: string[]): Promise<Map<string, KeyRow>> {
    const rows = await this.database.query<KeyRow>(
      `SELECT encode(key_hash, 'hex') AS hash, api_keys.id, scopes, public_id, ${IS_STALE} AS is_stale,
         EXISTS (SELECT FROM users WHERE users.id = created_by AND users.suspended_at IS NOT NULL) AS is_maker_suspended
       FROM api_keys JOIN projects ON projects.id = project_id WHERE key_hash = ANY ($1)`,
      [hashes.map((hash) => Buffer.from(hash, 'hex'))],
    );
    return new Map(rows.map((row) => [row.hash, row]));
  }
}
