import type { Sql } from '../database/database';

/** Keeps the site from being deleted or reset until the transaction ends. False if that has happened already. */
export async function holdSite(tx: Sql, projectId: number): Promise<boolean> {
  return (await tx.query('SELECT FROM projects WHERE id = $1 FOR KEY SHARE', [projectId])).length > 0;
}
