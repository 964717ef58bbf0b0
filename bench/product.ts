/** Runs Footfall as its own process, and watches what it uses. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryPort } from '../services/config/port';
import { sum } from './figures';
import { family, forgetPeaks, memoryOf, type Process } from './processes';

export const ROOT = join(__dirname, '../../..');

const START_WAIT_MS = 180_000;
/** Of one core. */
const RESTING_SHARE = 0.1;

/** Memory is in bytes, and `null` where there is no /proc to read it from. */
export interface Product {
  url: string;
  /** From the command until it was ready. */
  startMs: number;
  isRunning(): boolean;
  /** Of its Node processes, as is `residentMemory`. */
  peakMemory(): number | null;
  forgetPeak(): void;
  residentMemory(): number | null;
  /** The proportional set size, so that the buffers that its processes share count once. */
  postgresMemory(): number | null;
  /** Collects its garbage first, which pauses it. */
  memoryInUse(): Promise<NodeJS.MemoryUsage>;
  cpuSeconds(): { node: number; postgres: number };
  /** Waits until it and its Postgres have next to nothing to do. False if they still have after `mostMs`. */
  rest(mostMs: number): Promise<boolean>;
  stop(): Promise<void>;
}

interface Launch {
  /** By default a throw-away folder. */
  dataDir?: string;
  byNpm?: boolean;
}

export async function startProduct(redisUrl: string, { dataDir, byNpm }: Launch = {}): Promise<Product> {
  const folder = dataDir ?? mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  const port = await tryPort(0, '127.0.0.1');
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...process.env,
    PORT: `${port}`,
    HOST: '127.0.0.1',
    // Beacons name their visitors' addresses, as behind a proxy.
    TRUST_PROXY: 'loopback',
    // Never the database or the Redis of a real installation that the environment may name.
    FOOTFALL_DATA_DIR: folder,
    DATABASE_URL: '',
    REDIS_URL: redisUrl,
    PUBLIC_URL: '',
    OFFLINE: 'on',
  };
  const probe = ['--expose-gc', '--require', join(__dirname, 'heap-probe.js')];
  const start = performance.now();
  const child = byNpm
    ? spawn('npm', ['start'], { env, cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] })
    : spawn(process.execPath, [...probe, join(__dirname, '../services/cli/main.js'), 'start'], {
        env,
        stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      });
  // The server outlives npm by a moment. This pipe closes only when both have ended.
  child.stderr!.on('data', (text: Buffer) => process.stderr.write(text));
  const closed = once(child, 'close');

  const isPostgres = ({ name }: Process): boolean => name.startsWith('postgres');
  const postgres = (): Process[] => family(child.pid!).filter(isPostgres);
  const node = (): Process[] =>
    family(child.pid!).filter((each) => !isPostgres(each) && !/^(npm|sh$)/.test(each.name));
  const cpuOf = (processes: Process[]): number => sum(processes.map(({ cpuSeconds }) => cpuSeconds));

  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  async function stop(): Promise<void> {
    child.kill();
    await closed;
    if (!dataDir) rmSync(folder, { recursive: true, force: true });
  }

  const isReady = (): Promise<boolean> =>
    fetch(`${url}/health/ready`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isReady())) {
    if (!isRunning() || performance.now() - start > START_WAIT_MS) {
      await stop();
      throw new Error('Footfall did not start.');
    }
    await sleep(50);
  }
  return {
    url,
    startMs: performance.now() - start,
    isRunning,
    stop,
    peakMemory: () => memoryOf(node(), 'VmHWM') || null,
    postgresMemory: () => memoryOf(postgres(), 'Pss') || null,
    forgetPeak: () => forgetPeaks(node()),
    residentMemory: () => memoryOf(node(), 'VmRSS') || null,
    async memoryInUse() {
      child.send('memory');
      const [usage] = await once(child, 'message', { signal: AbortSignal.timeout(60_000) });
      return usage as NodeJS.MemoryUsage;
    },
    cpuSeconds: () => ({ node: cpuOf(node()), postgres: cpuOf(postgres()) }),
    async rest(mostMs) {
      for (const end = performance.now() + mostMs; performance.now() < end;) {
        const before = cpuOf(family(child.pid!));
        await sleep(1000);
        if (cpuOf(family(child.pid!)) - before < RESTING_SHARE) return true;
      }
      return false;
    },
  };
}
