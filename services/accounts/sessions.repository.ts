import { Injectable } from '@nestjs/common';
import type { ActiveSession, User } from '../../shared/api/accounts';
import { hashToken, newToken } from '../access/tokens';
import { Database, type Sql } from '../database/database';
import { isUuid } from '../database/uuid';
import { AccountSuspended } from '../sites/suspension';
import { USER_COLUMNS } from './users.repository';

export const SESSION_SECONDS = 30 * 86_400;
const IS_STALE = `last_seen_at < now() - interval '5 minutes'`;

@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  /** Returns the new session's token. Every way of signing in ends here. */
  async open(
    userId: string,
    { client, network }: Pick<ActiveSession, 'client' | 'network'>,
    sql: Sql = this.database,
  ): Promise<string> {
    // Under the lock, a suspension either comes first or waits and then ends this session too.
    const [user] = await sql.query<{ suspended_at: Date | null; suspension_reason: string | null }>(
      'SELECT suspended_at, suspension_reason FROM users WHERE id = $1 FOR SHARE',
      [userId],
    );
    if (user?.suspended_at) throw new AccountSuspended(user.suspension_reason);
    const token = newToken();
    await sql.query(
      `WITH expired AS (DELETE FROM sessions WHERE user_id = $2 AND expires_at <= now())
       INSERT INTO sessions (token_hash, user_id, expires_at, client, network)
       VALUES ($1, $2, now() + make_interval(secs => $3), $4, $5)`,
      [hashToken(token), userId, SESSION_SECONDS, client, network],
    );
    return token;
  }

  async findUser(token: string): Promise<User | undefined> {
    const hash = hashToken(token);
    const [row] = await this.database.query<User & { is_stale: boolean }>(
      `SELECT ${USER_COLUMNS}, ${IS_STALE} AS is_stale FROM sessions JOIN users ON users.id = user_id
       WHERE token_hash = $1 AND expires_at > now() AND users.suspended_at IS NULL`,
      [hash],
    );
    if (!row) return undefined;
    const { is_stale: isStale, ...user } = row;
    // A database that takes no writes still serves reports.
    if (isStale) {
      await this.database
        .query(`UPDATE sessions SET last_seen_at = now() WHERE token_hash = $1 AND ${IS_STALE}`, [hash])
        .catch(() => {});
    }
    return user;
  }

  async isOpen(sql: Sql, token: string): Promise<boolean> {
    return (await sql.query('SELECT FROM sessions WHERE token_hash = $1', [hashToken(token)])).length > 0;
  }

  async isYoungerThan(token: string, minutes: number): Promise<boolean> {
    const found = await this.database.query(
      'SELECT FROM sessions WHERE token_hash = $1 AND created_at > now() - make_interval(mins => $2)',
      [hashToken(token), minutes],
    );
    return found.length > 0;
  }

  list(userId: string, currentToken: string): Promise<ActiveSession[]> {
    return this.database.query(
      `SELECT public_id AS id, client, network, created_at, last_seen_at, token_hash = $2 AS is_current
       FROM sessions WHERE user_id = $1 AND expires_at > now() ORDER BY is_current DESC, last_seen_at DESC`,
      [userId, hashToken(currentToken)],
    );
  }

  async close(token: string): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE token_hash = $1', [hashToken(token)]);
  }

  /** Whether the user had such a session. */
  async revoke(userId: string, id: string): Promise<boolean> {
    if (!isUuid(id)) return false;
    const ended = await this.database.query(
      'DELETE FROM sessions WHERE user_id = $1 AND public_id = $2 RETURNING 1',
      [userId, id],
    );
    return ended.length > 0;
  }

  async closeOthers(userId: string, currentToken: string, sql: Sql = this.database): Promise<void> {
    await sql.query('DELETE FROM sessions WHERE user_id = $1 AND token_hash <> $2', [
      userId,
      hashToken(currentToken),
    ]);
  }
}
