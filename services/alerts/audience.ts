import { accessOf, can, type Permission, type Role } from '../../shared/permissions';
import type { Sql } from '../database/database';
import type { Site } from '../sites/site';
import { SUSPENSION } from '../sites/suspension';

export interface Reader {
  id: string;
  email: string;
}

/** The members who may see a site's figures now. Nobody else is told of them. */
export async function readersOf(sql: Sql, site: Pick<Site, 'id'>): Promise<Reader[]> {
  const members = await sql.query<Reader & { role: Role; permissions: Permission[] | null }>(
    `SELECT id, email, role, permissions FROM memberships JOIN users ON id = user_id
     WHERE project_id = $1 AND suspended_at IS NULL
       AND (SELECT ${SUSPENSION} FROM projects WHERE projects.id = $1) IS NULL
     ORDER BY email`,
    [site.id],
  );
  return members
    .filter(({ role, permissions }) => can(accessOf(role, permissions), 'view_analytics'))
    .map(({ id, email }) => ({ id, email }));
}
