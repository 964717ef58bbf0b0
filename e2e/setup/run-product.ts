import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOT = join(__dirname, '../..');
/** Sets up and builds first, where that is needed. */
export const NPM_START = [join(ROOT, 'scripts/start.mjs')];
const AS_BUILT = [join(ROOT, 'dist/server/services/cli/main.js'), 'start'];

/** Runs the product on a throw-away data folder, and on a free port unless `settings` name one. */
export async function runProduct(settings: Record<string, string>, command = AS_BUILT) {
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-e2e-'));
  const server = spawn(process.execPath, command, {
    env: {
      ...process.env,
      // A blank setting is an absent one. Tests must never reach the developer's own servers.
      ...{ DATABASE_URL: '', REDIS_URL: '', PUBLIC_URL: '', SMTP_URL: '', GEO_DATABASE: '', HOST: '' },
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(join(__dirname, 'quick-scrypt.js'))}`,
      PORT: '0',
      FOOTFALL_DATA_DIR: dataDir,
      SIGNUPS_PER_HOUR: '100000',
      TRUST_PROXY: 'loopback',
      OFFLINE: 'on',
      ...settings,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit').then(() => rmSync(dataDir, { recursive: true, force: true }));

  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      output += chunk;
      const address = /Footfall is running at (http\S+)\s/.exec(output)?.[1];
      if (address) resolve(address);
    });
    void ended.then(() => reject(new Error(`Footfall did not start:\n${output}`)));
  });

  async function stop() {
    server.kill();
    await ended;
  }
  return { url, stop, printed: () => output };
}
