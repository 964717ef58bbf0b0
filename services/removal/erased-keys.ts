/** What is remembered of an erasure: a hash of each id, and when. */
import { createHash } from 'node:crypto';
import type { Sql } from '../database/database';
import type { Site } from '../sites/site';

export const hashOfKey = (site: Site, key: string): string =>
  createHash('sha256').update(`${site.publicId} ${key}`).digest().toString('base64url', 0, 16);

/** Of these keys, those that were erased, with the time of their latest erasure. */
export async function erasuresOf(sql: Sql, site: Site, keys: string[]): Promise<Map<string, number>> {
  if (keys.length === 0) return new Map();
  const byHash = new Map([...new Set(keys)].map((key) => [hashOfKey(site, key), key]));
  const rows = await sql.query<{ hash: string; at: number }>(
    'SELECT hash, to_ms(erased_at) AS at FROM erased_keys WHERE project_id = $1 AND hash = ANY($2)',
    [site.id, [...byHash.keys()]],
  );
  return new Map(rows.map(({ hash, at }) => [byHash.get(hash)!, at]));
}
