// Postgres refuses to run as root. This picks who runs it instead, and gives them a way into its folder.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, statSync } from 'node:fs';
import { StartupError } from '../config/startup-error';

export interface Account {
  uid: number;
  gid: number;
}

export const isRoot = (): boolean => process.getuid?.() === 0;

/** `undefined` unless we are root. A cluster stays with the user who owns it. */
export function unprivilegedAccount(clusterDir: string): Account | undefined {
  if (!isRoot()) return undefined;
  if (existsSync(clusterDir)) {
    const { uid, gid } = statSync(clusterDir);
    if (uid !== 0) return { uid, gid };
  }
  for (const name of ['postgres', 'nobody']) {
    const id = (flag: string): number => Number(execFileSync('id', [flag, name], { stdio: 'pipe' }));
    try {
      return { uid: id('-u'), gid: id('-g') };
    } catch {
      // This machine has no such user.
    }
  }
  throw new StartupError(
    'Postgres cannot run as root, and there is no user "postgres" or "nobody". Start as another user, or set DATABASE_URL.',
  );
}

export interface SpawnOptions {
  folder: string;
  account: Account | undefined;
  /** Receives all that the program prints. */
  logFile: string;
  detached: boolean;
}

/**
 * Starts a Postgres program. `args` gets the path by which that program reaches `folder`.
 *
 * The folder may lie under one that only root can enter, such as /root. So on Linux the program inherits
 * it as an open descriptor: it gets that one folder, and nothing above it has to be opened up.
 */
export function spawnInFolder(
  program: string,
  args: (folder: string) => string[],
  { folder, account, logFile, detached }: SpawnOptions,
): ChildProcess {
  const log = openSync(logFile, 'a', 0o600);
  const handed = account && process.platform === 'linux' ? [openSync(folder, 'r')] : [];
  // PGPORT, PGDATA and the like are meant for some other server.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PG')));
  try {
    return spawn(program, args(handed.length ? '/proc/self/fd/3' : folder), {
      ...account,
      cwd: '/',
      env: { ...env, LC_ALL: 'C' },
      stdio: ['ignore', log, log, ...handed],
      detached,
      windowsHide: true,
    });
  } finally {
    for (const descriptor of [log, ...handed]) closeSync(descriptor);
  }
}
