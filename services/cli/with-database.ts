import { loadSettings } from '../config/settings';
import { StartupError } from '../config/startup-error';
import { checkDatabase } from '../doctor/check-services';
import { Cluster } from '../local-postgres/cluster';
import { startLocalPostgres } from '../local-postgres/local-postgres';
import { stopSignal } from './stop-signal';

/** Runs a command's work on the installation's database, whether or not the server runs. `create` may make a local one. */
export async function withDatabase<Result>(
  work: (url: string) => Promise<Result>,
  { create = false }: { create?: boolean } = {},
): Promise<Result> {
  const { databaseUrl, dataDir } = loadSettings();
  if (databaseUrl) {
    await checkDatabase(databaseUrl);
    return work(databaseUrl);
  }
  if (!create && !new Cluster(dataDir).exists()) {
    throw new StartupError(
      `Found no database in ${dataDir}. Run this as the server's user, with its FOOTFALL_DATA_DIR or DATABASE_URL.`,
    );
  }
  // Ctrl-C waits for the work, so that Postgres is not left running.
  void stopSignal();
  const postgres = await startLocalPostgres(dataDir, {
    onProgress: create ? (line) => console.error(`· ${line}`) : undefined,
  });
  try {
    return await work(postgres.url);
  } finally {
    await postgres.stop();
  }
}
