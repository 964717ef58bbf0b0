import { Injectable } from '@nestjs/common';
import type { User } from '../../shared/api/accounts';
import { hashToken, newToken } from '../access/tokens';
import { Database } from '../database/database';
import { USER_COLUMNS } from './users.repository';

export const SESSION_SECONDS = 30 * 86_400;

@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  /** Returns the new session's token. */
  async open(userId: string): Promise<string> {
    const token = newToken();
    await this.database.query(
      `WITH expired AS (DELETE FROM sessions WHERE user_id = $2 AND expires_at <= now())
       INSERT INTO sessions (token_hash, user_id, expires_at) VALUES ($1, $2, now() + make_interval(secs => $3))`,
      [hashToken(token), userId, SESSION_SECONDS],
    );
    return token;
  }

  async findUser(token: string): Promise<User | undefined> {
    const [user] = await this.database.query<User>(
      `SELECT ${USER_COLUMNS} FROM sessions JOIN users ON users.id = user_id
       WHERE token_hash = $1 AND expires_at > now()`,
      [hashToken(token)],
    );
    return user;
  }

  async close(token: string): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE token_hash = $1', [hashToken(token)]);
  }
}
