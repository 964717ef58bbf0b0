// A real Redis on loopback, set up as Footfall needs it.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';

export interface TestRedis {
  url: string;
  stop(): Promise<void>;
  /** Brings it back after `stop`, on the same port and with the same data. */
  start(): Promise<void>;
}

const folders: string[] = [];
// Data has to outlast stop(), so it goes when the test file is done.
globalThis.afterAll?.(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

export async function startRedis(overrides: Record<string, string> = {}): Promise<TestRedis> {
  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), 'footfall-redis-'));
  folders.push(dir);
  const flags = Object.entries({
    bind: '127.0.0.1',
    port: String(port),
    dir,
    save: '',
    'maxmemory-policy': 'noeviction',
    appendonly: 'yes',
    appendfsync: 'always',
    ...overrides,
  }).flatMap(([name, value]) => [`--${name}`, value]);
  let server: ChildProcess | undefined;

  async function start() {
    if (server) return;
    const child = (server = spawn('redis-server', flags, { stdio: ['ignore', 'pipe', 'inherit'] }));
    let log = '';
    await new Promise<void>((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        log += chunk;
        if (/ready to accept connections/i.test(log)) resolve();
      });
      child.once('error', (error) => reject(new Error(`Cannot run redis-server: ${error.message}`)));
      child.once('exit', () => {
        server = undefined;
        reject(new Error(`redis-server ended:\n${log}`));
      });
    });
  }

  async function stop() {
    if (server?.kill()) await once(server, 'exit');
  }

  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop };
}
