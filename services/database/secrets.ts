/** Random values that every process of an installation must agree on. */
import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from './database';

@Injectable()
export class Secrets {
  constructor(private readonly database: Database) {}

  /** The secret of that name, made on first use. */
  async get(name: string, expiresAt: Date | null = null): Promise<Buffer> {
    const [row] = await this.database.query<{ value: Buffer }>(
      `INSERT INTO secrets (name, value, expires_at) VALUES ($1, $2, $3)
       ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING value`,
      [name, randomBytes(32), expiresAt],
    );
    return row!.value;
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM secrets WHERE expires_at <= now()');
  }
}
