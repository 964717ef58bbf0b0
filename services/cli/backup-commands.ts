import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import type { Command } from 'commander';
import { backUp } from '../backup/back-up';
import { BackupFile } from '../backup/backup-file';
import { contentsOf, type Manifest } from '../backup/manifest';
import { restore, type Restored } from '../backup/restore';
import { refuseOtherKey } from '../backup/restored-key';
import { loadSettings } from '../config/settings';
import { StartupError } from '../config/startup-error';
import { checkRedis } from '../doctor/check-services';
import { Cluster } from '../local-postgres/cluster';
import { readKey } from '../vault/key-file';
import { interruption } from './interruption';
import { lockDataDir } from './preflight';
import { withProgressBar } from './progress-bar';
import { typedPath } from './typed-path';
import { writeWholeFile } from './whole-file';
import { withDatabase } from './with-database';

const NOTHING_CHANGED = 'Interrupted. Nothing was changed.';

const NO_KEY = 'Warning: the backup holds no secret key. If the server has one, keep that beside the backup.';

/** A folder gets a file that is named after this second. */
function backupPath(typed: string): string {
  const path = typedPath(typed);
  const isFolder = /[/\\]$/.test(typed) || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? join(path, `footfall-${new Date().toISOString().replace(/:|\.\d+/g, '')}.zip`) : path;
}

async function backupCommand(typed: string, { skipRedis }: { skipRedis?: boolean }): Promise<void> {
  const settings = loadSettings();
  const path = typed === '-' ? null : backupPath(typed);
  if (!path && process.stdout.isTTY)
    throw new StartupError('A backup is no text. Send it to a file or a pipe.');
  if (settings.redisUrl && !skipRedis) await checkRedis(settings.redisUrl);

  const signal = interruption(NOTHING_CHANGED);
  const manifest = await withDatabase((databaseUrl) => {
    const fill = (file: Writable): Promise<Manifest> =>
      withProgressBar('Saving', (progress) =>
        backUp({ ...settings, databaseUrl }, file, { skipRedis, signal, progress }),
      );
    return path ? writeWholeFile(path, fill) : fill(process.stdout);
  });
  if (!manifest.has_key) console.warn(NO_KEY);
  (path ? console.log : console.error)(`Saved ${contentsOf(manifest)}${path ? ` to ${path}` : ''}.`);
}

async function restoreHere(file: BackupFile, signal: AbortSignal): Promise<Restored> {
  const settings = loadSettings();
  const { databaseUrl, dataDir, secretKey } = settings;
  refuseOtherKey(settings, file.key);
  const replacesKey = !secretKey && file.key && (readKey(dataDir) ?? file.key) !== file.key;
  if (databaseUrl && replacesKey && new Cluster(dataDir).exists()) {
    throw new StartupError(
      `${dataDir} holds another installation and its secret key. Set FOOTFALL_DATA_DIR to a new folder.`,
    );
  }
  const folder = await lockDataDir(dataDir);
  try {
    return await withDatabase(
      (url) =>
        withProgressBar('Restoring', (progress) =>
          restore({ ...settings, databaseUrl: url }, file, { signal, progress }),
        ),
      { create: true },
    );
  } finally {
    folder.release();
  }
}

async function restoreCommand(typed: string, { check }: { check?: boolean }): Promise<void> {
  const file = await BackupFile.open(typedPath(typed));
  try {
    const signal = interruption(NOTHING_CHANGED);
    await withProgressBar('Checking', (progress) => file.verify({ signal, progress }));
    const contents = `${contentsOf(file.manifest)}, as of ${file.manifest.started_at}`;
    if (file.key === null) console.warn(NO_KEY);
    if (check) return console.log(`The backup is whole. It holds ${contents}.`);

    const { migrated, skipped, keySetAside } = await restoreHere(file, signal);
    if (skipped.length > 0)
      console.warn(`Warning: left out tables that are not Footfall's: ${skipped.join(', ')}.`);
    if (keySetAside) console.log(`The data folder's own secret key is now ${keySetAside}.`);
    if (migrated.length > 0)
      console.log(`The backup is from an older release. Migrations run: ${migrated.length}.`);
    console.log(`Restored ${contents}. Start Footfall to use it.`);
  } finally {
    file.close();
  }
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('save the data, the queue and the secret key as one file, also while the server runs')
    .argument('[file]', 'a new file, a folder to make one in, or - for standard output', '.')
    .option('--skip-redis', 'leave out the events that still wait in Redis')
    .action(backupCommand);

  program
    .command('restore')
    .description('load a backup into an empty installation, all or nothing')
    .argument('<file>', 'a file that "footfall backup" made, in this release or an older one')
    .option('--check', 'only read the file through, and say what it holds')
    .action(restoreCommand);
}
