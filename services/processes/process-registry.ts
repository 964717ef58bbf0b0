/** The processes of the installation. Each writes its row every few seconds, and deletes it when it stops. */
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Config } from '../config/config';
import { ROLES, type Role } from '../config/process-settings';
import { RELEASE } from '../config/release';
import { StartupError } from '../config/startup-error';
import { Database, type Sql } from '../database/database';
import { Repeater } from '../time/repeater';
import { withTimeout } from '../time/timeout';
import { Vault } from '../vault/vault';

const BEAT_MS = 5000;
const ALIVE_SECONDS = 20;
const IS_ALIVE = `seen_at > now() - interval '${ALIVE_SECONDS} s'`;

export interface LiveProcess {
  id: string;
  host: string;
  pid: number;
  roles: Role[];
  version: string;
  queue: 'postgres' | 'redis';
  started_at: Date;
  seen_at: Date;
}

/** Oldest first. A killed process stays on the list for 20 seconds. */
export const liveProcesses = (sql: Sql): Promise<LiveProcess[]> =>
  sql.query(
    `SELECT id, host, pid, roles, version, queue, started_at, seen_at FROM processes
     WHERE ${IS_ALIVE} ORDER BY started_at, id`,
  );

type Peer = Pick<LiveProcess, 'host' | 'pid' | 'queue'> & { key_mark: string };

@Injectable()
export class ProcessRegistry implements OnModuleInit, OnApplicationShutdown {
  private readonly id = randomUUID();
  private readonly startedAt = new Date();
  private readonly queue: LiveProcess['queue'];
  private readonly heart = new Repeater('processes', BEAT_MS, () => (this.beating = this.beat()));
  private beating: Promise<void> = Promise.resolve();
  private peers: Peer[] = [];

  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly vault: Vault,
  ) {
    this.queue = config.redisUrl ? 'redis' : 'postgres';
  }

  async onModuleInit(): Promise<void> {
    await this.beat();
    for (const peer of this.peers) this.checkFit(peer);
    this.heart.start();
  }

  async onApplicationShutdown(): Promise<void> {
    this.heart.stop();
    const leave = (): Promise<unknown> =>
      this.database.query('DELETE FROM processes WHERE id = $1', [this.id]);
    await withTimeout(this.beating.then(leave), BEAT_MS).catch(() => {});
  }

  list(): Promise<LiveProcess[]> {
    return liveProcesses(this.database);
  }

  /** It has every role, and its last beat met no other process. */
  get isAlone(): boolean {
    return this.config.process.roles.length === ROLES.length && this.peers.length === 0;
  }

  private async beat(): Promise<void> {
    const { id, queue, startedAt } = this;
    await this.database.query(
      `WITH gone AS (DELETE FROM processes WHERE id IN (
         SELECT id FROM processes WHERE id <> $1 AND NOT ${IS_ALIVE} FOR UPDATE SKIP LOCKED
       ))
       INSERT INTO processes VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now())
       ON CONFLICT (id) DO UPDATE SET seen_at = now()`,
      [id, hostname(), process.pid, this.config.process.roles, RELEASE, queue, this.vault.keyMark, startedAt],
    );
    // Only now, so that of two processes that start at once, at least one sees the other.
    this.peers = await this.database.query<Peer>(
      `SELECT host, pid, queue, key_mark FROM processes WHERE id <> $1 AND ${IS_ALIVE}`,
      [id],
    );
  }

  /** Either fault would show only later, as secrets that cannot be read or events that no worker sees. */
  private checkFit({ host, pid, queue, key_mark }: Peer): void {
    const refusal = (fault: string, setting: string): StartupError =>
      new StartupError(
        `Process ${pid} on ${host} ${fault}. Give every process the same ${setting}. If that one was just killed, try again in ${ALIVE_SECONDS} seconds.`,
      );
    if (key_mark !== this.vault.keyMark) throw refusal('uses this database with another key', 'SECRET_KEY');
    if (queue !== this.queue)
      throw refusal(`keeps its queues in ${queue === 'redis' ? 'Redis' : 'Postgres'}`, 'REDIS_URL');
  }
}
