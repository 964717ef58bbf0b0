// Reads and validates the environment variables.
import type { Config } from './config';
import { defaultDataDir } from './data-dir';
import { oneLine, StartupError } from './startup-error';
import { publicUrl, redisUrl, serviceUrl } from './urls';
import { host, mmdbFile, onOrOff, path, tidy, trustProxy, wholeNumber } from './values';

/** The config before there is a database: a `databaseUrl` of `null` asks for the managed local one. */
export type Settings = Omit<Config, 'databaseUrl'> & { readonly databaseUrl: string | null };

/** Throws a `StartupError` that names the first wrong setting. A blank setting is an absent one. */
export function loadSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  function read<T>(name: string, parse: (value: string) => T): T | null {
    const value = tidy(env[name] ?? '');
    try {
      return value === '' ? null : parse(value);
    } catch (error) {
      throw new StartupError(`${name} ${oneLine(error)}.`);
    }
  }
  // npm moves to the package's folder, and keeps the one where the command was typed in INIT_CWD.
  const cwd = env.INIT_CWD || process.cwd();
  const positive = (value: string): number => wholeNumber(value, 1);

  return {
    port: read('PORT', (value) => wholeNumber(value, 0, 65535)) ?? 3000,
    host: read('HOST', host) ?? '127.0.0.1',
    dataDir: read('FOOTFALL_DATA_DIR', (value) => path(value, cwd)) ?? defaultDataDir(env),
    databaseUrl: read('DATABASE_URL', (value) =>
      serviceUrl(value, ['postgres', 'postgresql'], 'postgres://user:password@host:5432/database'),
    ),
    redisUrl: read('REDIS_URL', redisUrl),
    publicUrl: read('PUBLIC_URL', publicUrl),
    trustProxy: read('TRUST_PROXY', trustProxy) ?? false,
    geoDatabase: read('GEO_DATABASE', (value) => mmdbFile(path(value, cwd))),
    smtpUrl: read('SMTP_URL', (value) =>
      serviceUrl(value, ['smtp', 'smtps'], 'smtp://user:password@host:587'),
    ),
    signupsPerHour: read('SIGNUPS_PER_HOUR', positive) ?? 60,
    collectPerMinute: read('COLLECT_PER_MINUTE', positive) ?? 6000,
    maxQueueDepth: read('MAX_QUEUE_DEPTH', positive) ?? 10_000,
    favicons: read('FAVICONS', onOrOff) ?? true,
  };
}
