/** Reads who belongs to a site, and what they hold. */
import type { Member } from '../../shared/api/teams';
import {
  accessOf,
  can,
  PERMISSIONS,
  type Access,
  type Permission,
  type Role,
} from '../../shared/permissions';
import type { Sql, Transaction } from '../database/database';
import { lock } from '../database/locks';
import { Problem } from '../http/problem';

type MemberRow = Omit<Member, 'permissions' | 'is_custom' | 'joined_at'> & {
  permissions: Permission[] | null;
  joined_at: Date;
};

/** Those that meet `condition`: owners, then the newest. */
export async function readMembers(sql: Sql, condition: string, values: unknown[]): Promise<Member[]> {
  const rows = await sql.query<MemberRow>(
    `SELECT p.public_id AS project_id, m.user_id, u.email, u.display_name, u.avatar_url, m.role, m.permissions,
       m.created_at AS joined_at
     FROM memberships m JOIN users u ON u.id = m.user_id JOIN projects p ON p.id = m.project_id
     WHERE ${condition} ORDER BY m.role = 'owner' DESC, m.created_at DESC, u.email, p.id`,
    values,
  );
  return rows.map((row) => ({
    ...row,
    ...accessOf(row.role, row.permissions),
    is_custom: row.role !== 'owner' && row.permissions !== null,
    joined_at: row.joined_at.toISOString(),
  }));
}

/**
 * Changes to a team take turns, and each reads its caller's rights again once it has the turn. Otherwise two
 * admins could remove each other at the same moment.
 */
export async function lockTeams(tx: Transaction, siteIds: number[]): Promise<void> {
  for (const id of siteIds.toSorted((a, b) => a - b)) await lock(tx, 'team', id);
}

export async function accessNow(sql: Sql, siteId: number, userId: string): Promise<Access | undefined> {
  const [row] = await sql.query<{ role: Role; permissions: Permission[] | null }>(
    'SELECT role, permissions FROM memberships WHERE project_id = $1 AND user_id = $2',
    [siteId, userId],
  );
  return row && accessOf(row.role, row.permissions);
}

const labelsOf = (permissions: readonly Permission[]): string =>
  permissions.map((permission) => PERMISSIONS[permission].label).join(', ');

/** Such as `viewer`, or `viewer (View analytics, Export data)`. */
export const grantWords = (role: Role, custom: Permission[] | null): string =>
  custom ? `${role} (${labelsOf(custom)})` : role;

export function beyondReach(granter: Access, granted: Access, where = ''): Problem {
  const missing = granted.permissions.filter((permission) => !can(granter, permission));
  return new Problem(403, `You cannot grant what you do not hold${where}: ${labelsOf(missing)}.`);
}
