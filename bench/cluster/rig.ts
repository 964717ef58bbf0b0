/** Footfall as several processes with a data folder each, over a throw-away Postgres and Redis, behind a proxy. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROLES, type Role } from '../../services/config/process-settings';
import { PACKAGE_ROOT } from '../../services/web/built-files';
import { startProxy, type Proxy } from './proxy';
import { startPostgres, startRedis, type Store } from './stores';
import { printing, Supervised } from './supervised';

const MAIN = join(PACKAGE_ROOT, 'dist/server/services/cli/main.js');
const RUNNING = /Footfall is running at \S+ \(listening on (\S+)\)/;
const CONFIRM_EARLY = { synchronous_commit: 'off', wal_writer_delay: '10s' };

export type QueueKind = 'postgres' | 'redis';

export interface Layout extends Record<Role, number> {
  queue: QueueKind;
  /** The store of the queue confirms writes before they are on disk. */
  isUnsafe?: boolean;
  settings?: Record<string, string>;
}

export interface Member {
  role: Role;
  process: Supervised;
  /** It changes with each start. */
  url(): string;
}

export class Rig {
  readonly members: Member[] = [];
  postgres!: Store;
  redis: Store | undefined;
  /** What every process is started with. */
  settings: Record<string, string> = {};
  private proxy!: Proxy;
  private readonly folder = mkdtempSync(join(tmpdir(), 'footfall-rig-'));

  get url(): string {
    return this.proxy.url;
  }

  get processes(): Supervised[] {
    return [...this.members, this.postgres, this.redis].flatMap((each) => each?.process ?? []);
  }

  of(role: Role): Member[] {
    return this.members.filter((member) => member.role === role);
  }

  /** Call `stop` whether or not this succeeds. */
  async start({ queue, isUnsafe = false, settings, ...counts }: Layout): Promise<void> {
    this.postgres = await startPostgres(this.folder, isUnsafe && queue === 'postgres' ? CONFIRM_EARLY : {});
    if (queue === 'redis') this.redis = await startRedis(this.folder, !isUnsafe);
    this.proxy = await startProxy((role) =>
      this.of(role).flatMap(({ process, url }) => (process.isUp ? url() : [])),
    );
    await this.allUp();
    // Nothing else of the environment, which may name the database or the Redis of a real installation.
    this.settings = {
      PORT: '0',
      OFFLINE: 'on',
      PUBLIC_URL: this.url,
      DATABASE_URL: this.postgres.url,
      REDIS_URL: this.redis?.url ?? '',
      SECRET_KEY: randomBytes(32).toString('hex'),
      ...settings,
    };
    for (const role of ROLES) for (let number = 1; number <= counts[role]; number++) this.add(role, number);
    await this.allUp();
  }

  async allUp(): Promise<void> {
    await Promise.all(this.processes.map((each) => each.up()));
  }

  async stop(): Promise<void> {
    this.proxy?.close();
    await Promise.all(this.members.map(({ process }) => process.stop('SIGKILL')));
    // SIGQUIT ends Postgres at once, and still frees its shared memory.
    await Promise.all([this.postgres?.process.stop('SIGQUIT'), this.redis?.process.stop('SIGKILL')]);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private add(role: Role, number: number): void {
    const name = `${role}-${number}`;
    const env = { ...this.settings, FOOTFALL_DATA_DIR: join(this.folder, name) };
    const program = printing(name, RUNNING, () =>
      spawn(process.execPath, [MAIN, 'start', '--role', role], { env }),
    );
    this.members.push({ role, process: new Supervised(program), url: () => program.match()! });
  }
}
