// Finds Postgres programs that work here: installed ones, else a download.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { OLDEST_POSTGRES } from '../config/release';
import { oneLine, StartupError } from '../config/startup-error';
import { download, downloadedBin, SOURCES } from './downloads';
import type { Account } from './run-as';

const DOWNLOADED_MAJOR = 17;

/** Folders with an entry for each version, which packagers keep off the PATH. */
const VERSIONED_FOLDERS: [parent: string, entry: RegExp][] = [
  ['/usr/lib/postgresql', /^\d+$/],
  ['/usr', /^pgsql-\d+$/],
  ['/opt/homebrew/opt', /^postgresql/],
  ['/usr/local/opt', /^postgresql/],
  ['/Applications/Postgres.app/Contents/Versions', /^\d+$/],
  ['C:\\Program Files\\PostgreSQL', /^\d+$/],
];

export const program = (bin: string, name: string): string =>
  join(bin, process.platform === 'win32' ? `${name}.exe` : name);

function installedBins(): string[] {
  const versioned = VERSIONED_FOLDERS.filter(([parent]) => existsSync(parent)).flatMap(([parent, entry]) =>
    readdirSync(parent)
      .filter((name) => entry.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(parent, name, 'bin')),
  );
  return [...(process.env.PATH ?? '').split(delimiter), ...versioned]
    .map((bin) => program(bin, 'postgres'))
    .filter((postgres) => existsSync(postgres))
    .map((postgres) => dirname(realpathSync(postgres)));
}

/** `null` if `bin` lacks a program, or the account cannot run what is there. */
function majorOf(bin: string, account: Account | undefined): number | null {
  if (!existsSync(program(bin, 'initdb'))) return null;
  try {
    const output = execFileSync(program(bin, 'postgres'), ['--version'], {
      ...account,
      cwd: '/',
      stdio: 'pipe',
    });
    return Number(/\) (\d+)/.exec(String(output))?.[1]) || null;
  } catch {
    return null;
  }
}

/** Returns a `bin` folder. `major` is that of an existing cluster, which no other version can open. */
export async function findBinaries(
  major: number | null,
  account: Account | undefined,
  onProgress: (line: string) => void,
): Promise<string> {
  const fits = (bin: string): boolean => {
    const found = majorOf(bin, account);
    return found !== null && (major === null ? found >= OLDEST_POSTGRES : found === major);
  };
  const wanted = major ?? DOWNLOADED_MAJOR;
  const downloaded = SOURCES.flatMap((source) => downloadedBin(source, wanted) ?? []);
  const present = [...installedBins(), ...downloaded].find(fits);
  if (present) return present;

  const failures: string[] = [];
  for (const source of SOURCES.filter((each) => each.available())) {
    onProgress(`Downloading Postgres ${wanted} from ${source.name}`);
    try {
      const bin = await download(source, wanted);
      if (fits(bin)) return bin;
      failures.push(`${source.name}: ${bin} does not run here`);
    } catch (error) {
      // Ctrl-C is no reason to try the next source.
      if (error instanceof StartupError) throw error;
      failures.push(`${source.name}: ${oneLine(error)}`);
    }
  }
  const need = major
    ? `The data folder needs Postgres ${major}`
    : `Footfall needs Postgres ${OLDEST_POSTGRES} or later`;
  throw new StartupError(
    `${need}, which is not installed and could not be downloaded (${failures.join('; ')}). Install it, or set DATABASE_URL.`,
  );
}
