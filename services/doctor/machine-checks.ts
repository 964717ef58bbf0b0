/** What can be told without the database. */
import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RELEASE } from '../config/release';
import type { Settings } from '../config/settings';
import { oneLine } from '../config/startup-error';
import { openGeo } from '../enrich/geo';
import { withSmtp } from '../mail/smtp';
import { FRONTEND_DIR, SITE_DIR, TRACKER_DIR } from '../web/built-files';
import { checkRedis } from './check-services';
import { check, fault, type Finding, ok, type Outcome, warning } from './finding';

const LOW_GIGABYTES = 1;
const MAIL_TIMEOUTS = { connectionTimeout: 5000, greetingTimeout: 5000, socketTimeout: 5000 };
const BUILT = [
  join(FRONTEND_DIR, 'index.html'),
  join(TRACKER_DIR, 'script.js'),
  join(SITE_DIR, 'manifest.json'),
];

async function program(): Promise<Outcome> {
  const missing = BUILT.find((file) => !existsSync(file));
  if (missing)
    return fault(
      `${missing} is missing. In a checkout, run "npm run build". Otherwise install Footfall again.`,
    );
  // The one native library. It is loaded only by the first filtered report.
  const duck = await import('@duckdb/node-api');
  return ok(`Footfall ${RELEASE} on Node.js ${process.versions.node}, with DuckDB ${duck.version()}.`);
}

function dataFolder(dataDir: string): Outcome {
  let nearest = dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    return fault(`${nearest} is not a folder. Set FOOTFALL_DATA_DIR to another.`);
  try {
    accessSync(nearest, constants.W_OK);
  } catch {
    return fault(
      `This user may not write to ${nearest}. Run this as the server's user, or set FOOTFALL_DATA_DIR.`,
    );
  }
  const { bavail, bsize } = statfsSync(nearest);
  const free = (bavail * bsize) / 1e9;
  const text = `${dataDir} has ${free.toFixed(1)} GB free.`;
  return free < LOW_GIGABYTES ? warning(`${text} Make room before the disk is full.`) : ok(text);
}

function address({ publicUrl, trustProxy, host, port }: Settings): Outcome {
  if (publicUrl?.startsWith('https:') && !trustProxy) {
    return warning(
      "PUBLIC_URL is HTTPS, so there is a proxy, but TRUST_PROXY is not set. Every visitor has the proxy's address.",
    );
  }
  if (!publicUrl && (trustProxy || host === '0.0.0.0' || host === '::'))
    return warning(
      'PUBLIC_URL is not set, so snippets and links name an address that visitors may not reach.',
    );
  return ok(publicUrl ?? `${host}, port ${port}.`);
}

async function redis(url: string): Promise<Outcome> {
  const risks = await checkRedis(url);
  return risks ? warning(risks) : ok('It evicts nothing, and syncs each write.');
}

function places(file: string | null): Outcome {
  // A look-up reads the file, and sends nothing.
  openGeo(file)('8.8.8.8');
  return ok(file ?? 'The bundled DB-IP Lite.');
}

async function mail(url: string | null): Promise<Outcome> {
  if (!url) return ok('Off, since SMTP_URL is not set.');
  try {
    await withSmtp(url, MAIL_TIMEOUTS, (transport) => transport.verify());
    return ok(`${new URL(url).host} takes the connection.`);
  } catch (error) {
    return fault(`Cannot use ${new URL(url).host} (SMTP_URL): ${oneLine(error)}`);
  }
}

export async function checkMachine(settings: Settings): Promise<Finding[]> {
  const { redisUrl } = settings;
  return [
    ...(await check('Program', program)),
    ...(await check('Data folder', () => dataFolder(settings.dataDir))),
    ...(await check('Address', () => address(settings))),
    ...(await check('Places', () => places(settings.geoDatabase))),
    ...(await check('Mail', () => mail(settings.smtpUrl))),
    ...(redisUrl ? await check('Redis', () => redis(redisUrl)) : []),
  ];
}
