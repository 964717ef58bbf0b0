// The files of the managed Postgres, and how they are first made.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { StartupError } from '../config/startup-error';
import { program } from './binaries';
import { type Account, spawnInFolder } from './run-as';

const USER = 'footfall';
const MAX_LOG_BYTES = 10_000_000;

export class Cluster {
  readonly folder: string;
  readonly data: string;
  readonly logFile: string;
  private readonly passwordFile: string;

  constructor(dataDir: string) {
    this.folder = join(dataDir, 'postgres');
    this.data = join(this.folder, 'data');
    this.logFile = join(this.folder, 'postgres.log');
    this.passwordFile = join(this.folder, 'password');
  }

  exists(): boolean {
    return fs.existsSync(this.data);
  }

  /** The major version that made the cluster, or `null` before there is one. */
  major(): number | null {
    return this.exists() ? parseInt(this.read(join(this.data, 'PG_VERSION'))) : null;
  }

  url(port: number, database: string): string {
    return `postgres://${USER}:${encodeURIComponent(this.read(this.passwordFile))}@127.0.0.1:${port}/${database}`;
  }

  /** Builds the cluster aside and renames it, so that `data` is either whole or absent. */
  async create(bin: string, account: Account | undefined): Promise<void> {
    for (const name of fs.readdirSync(this.folder).filter((each) => each.startsWith('unfinished-'))) {
      fs.rmSync(join(this.folder, name), { recursive: true, force: true, maxRetries: 10 });
    }
    const password = randomBytes(24).toString('hex');
    fs.writeFileSync(this.passwordFile, password, { mode: 0o600, flush: true });
    const draft = fs.mkdtempSync(join(this.folder, 'unfinished-'));
    fs.writeFileSync(join(draft, 'password'), password, { mode: 0o600 });
    if (account) chownAll(draft, account);

    const logStart = this.logSize();
    const initdb = spawnInFolder(
      program(bin, 'initdb'),
      (folder) => [
        `--pgdata=${join(folder, basename(draft), 'data')}`,
        `--pwfile=${join(folder, basename(draft), 'password')}`,
        `--username=${USER}`,
        '--auth=scram-sha-256',
        '--encoding=UTF8',
        '--locale=C',
      ],
      { folder: this.folder, account, logFile: this.logFile, detached: false },
    );
    const [code] = await once(initdb, 'exit');
    if (code !== 0 && /caught signal|Interrupt/.test(this.logSince(logStart))) {
      throw new StartupError('Creating the database was interrupted. The next start begins it afresh.');
    }
    if (code !== 0) throw this.failure('The local database could not be created', logStart);
    fs.renameSync(join(draft, 'data'), this.data);
    fs.rmSync(draft, { recursive: true });
  }

  /** A folder restored from a copy often has the wrong owner or mode, and Postgres accepts neither. */
  prepare(account: Account | undefined): void {
    if (account && fs.statSync(this.data).uid !== account.uid) chownAll(this.data, account);
    fs.chmodSync(this.data, 0o700);
    if (this.logSize() > MAX_LOG_BYTES) fs.renameSync(this.logFile, `${this.logFile}.old`);
  }

  logSize(): number {
    return fs.statSync(this.logFile, { throwIfNoEntry: false })?.size ?? 0;
  }

  logSince(start: number): string {
    return fs.readFileSync(this.logFile).subarray(start).toString();
  }

  /** An error that quotes the reason that Postgres logged. */
  failure(what: string, logStart: number): StartupError {
    const reason = /(?:FATAL|PANIC|error): +(.+)/.exec(this.logSince(logStart))?.[1];
    return new StartupError(`${what}${reason ? `: ${reason}` : ''}. See ${this.logFile}.`);
  }

  private read(file: string): string {
    if (!fs.existsSync(file)) {
      throw new StartupError(`${file} is missing or closed to this user. The local database needs it.`);
    }
    return fs.readFileSync(file, 'utf8').trim();
  }
}

function chownAll(path: string, account: Account): void {
  if (fs.lstatSync(path).isDirectory()) {
    for (const name of fs.readdirSync(path)) chownAll(join(path, name), account);
  }
  fs.lchownSync(path, account.uid, account.gid);
}
