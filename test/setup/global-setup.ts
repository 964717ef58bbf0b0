// Gives the run a throw-away Postgres as TEST_DATABASE_URL: a superuser's, so tests can make their own databases.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startLocalPostgres } from '../../services/local-postgres/local-postgres';

export default async function globalSetup() {
  if (process.env.TEST_DATABASE_URL) return;
  const folder = mkdtempSync(join(tmpdir(), 'footfall-test-'));
  // Not detached: Jest skips its teardown on Ctrl-C, which must then reach Postgres itself.
  const postgres = await startLocalPostgres(folder, { detached: false });
  process.env.TEST_DATABASE_URL = postgres.url;
  (globalThis as any).stopTestPostgres = async () => {
    delete process.env.TEST_DATABASE_URL;
    await postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
