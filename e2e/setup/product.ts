// Runs the built product for the `app` project, on a free port and a throw-away data folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ROOT = join(__dirname, '../..');

export default async function startProduct() {
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-e2e-'));
  const server = spawn(process.execPath, [join(ROOT, 'scripts/start.mjs')], {
    env: {
      ...process.env,
      // A blank setting is an absent one. Tests must never reach the developer's own servers.
      ...{ DATABASE_URL: '', REDIS_URL: '', PUBLIC_URL: '', SMTP_URL: '', GEO_DATABASE: '', HOST: '' },
      PORT: new URL(process.env.E2E_OWN_URL!).port,
      FOOTFALL_DATA_DIR: dataDir,
      SIGNUPS_PER_HOUR: '100000',
      TRUST_PROXY: 'loopback',
      FAVICONS: 'off',
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit').then(() => rmSync(dataDir, { recursive: true, force: true }));

  let output = '';
  await new Promise<void>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      output += chunk;
      if (output.includes('Footfall is running at')) resolve();
    });
    void ended.then(() => reject(new Error(`Footfall did not start:\n${output}`)));
  });

  return async () => {
    server.kill();
    await ended;
  };
}
