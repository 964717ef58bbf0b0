// Gives the run a throw-away Postgres as TEST_DATABASE_URL: a superuser's, so tests can make their own databases.
import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../../bench/cluster/stores';

// No test crashes this Postgres. Those that are about durability start their own.
const SETTINGS = {
  fsync: 'off',
  full_page_writes: 'off',
  wal_level: 'minimal',
  max_wal_senders: 0,
  max_wal_size: '256MB',
  max_connections: 600,
  shared_buffers: '256MB',
  work_mem: '16MB',
  jit: 'off',
  timezone: 'UTC',
};

/** Each database is hundreds of files, which are made and deleted faster in memory. */
function quickFolder() {
  const memory = existsSync('/dev/shm') && statfsSync('/dev/shm');
  return memory && memory.bavail * memory.bsize > 3 * 2 ** 30 ? '/dev/shm' : tmpdir();
}

export default async function globalSetup() {
  if (process.env.TEST_DATABASE_URL) return;
  const folder = mkdtempSync(join(quickFolder(), 'footfall-test-'));
  const postgres = await startPostgres(folder, SETTINGS);
  await postgres.process.up();
  process.env.TEST_DATABASE_URL = postgres.url;
  (globalThis as any).stopTestPostgres = async () => {
    delete process.env.TEST_DATABASE_URL;
    await postgres.process.stop('SIGQUIT');
    rmSync(folder, { recursive: true, force: true });
  };
}
