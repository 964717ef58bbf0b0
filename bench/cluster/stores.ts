/** A Postgres and a Redis of the rig's own. Each keeps its port and its data when it is started again. */
import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { findBinaries, program } from '../../services/local-postgres/binaries';
import { Cluster } from '../../services/local-postgres/cluster';
import { spawnInFolder, unprivilegedAccount } from '../../services/local-postgres/run-as';
import { steadyPort } from './steady-port';
import { printing, Supervised } from './supervised';

export interface Store {
  url: string;
  process: Supervised;
}

/** Where the system does not tell, Postgres's children end by themselves once they miss their parent. */
function childrenOf(pid: number): number[] {
  try {
    return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

async function answers(url: string): Promise<boolean> {
  const client = new Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  client.on('error', () => {});
  try {
    await client.connect();
    return true;
  } catch {
    return false;
  } finally {
    await client.end();
  }
}

export async function startPostgres(
  folder: string,
  settings: Record<string, string | number>,
): Promise<Store> {
  const cluster = new Cluster(folder);
  const account = unprivilegedAccount(cluster.data);
  mkdirSync(cluster.folder);
  chmodSync(cluster.folder, 0o711);
  const bin = await findBinaries(null, account, console.log);
  await cluster.create(bin, account);

  const port = await steadyPort();
  const url = `${cluster.url(port, 'postgres')}?sslmode=disable`;
  const flags = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    max_connections: 300,
    max_locks_per_transaction: 256,
    random_page_cost: 1.1,
    ...settings,
  }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const process = new Supervised({
    name: 'postgres',
    spawn() {
      return spawnInFolder(program(bin, 'postgres'), (path) => ['-D', join(path, 'data'), ...flags], {
        folder: cluster.folder,
        account,
        logFile: cluster.logFile,
        detached: false,
      });
    },
    isReady: () => answers(url),
    log: () => cluster.logSince(Math.max(cluster.logSize() - 4000, 0)),
    helpers: childrenOf,
  });
  return { url, process };
}

export async function startRedis(folder: string, isSafe: boolean): Promise<Store> {
  const [port, dir] = [await steadyPort(), join(folder, 'redis')];
  mkdirSync(dir);
  const flags = Object.entries({
    bind: '127.0.0.1',
    port,
    dir,
    save: '',
    'maxmemory-policy': 'noeviction',
    appendonly: isSafe ? 'yes' : 'no',
    appendfsync: 'always',
  }).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const redis = printing('redis', /ready to accept connections/i, () => spawn('redis-server', flags));
  return { url: `redis://127.0.0.1:${port}`, process: new Supervised(redis) };
}
