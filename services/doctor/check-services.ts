// Tries what the settings point at before the app does. Its libraries would retry for ever, or print a stack.
import { Redis } from 'ioredis';
import { Client } from 'pg';
import { tryPort } from '../config/port';
import { OLDEST_POSTGRES } from '../config/release';
import { errorCode, oneLine, StartupError } from '../config/startup-error';
import { redisRisks } from '../queue/durability';

const TIMEOUT_MS = 5000;

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'the host name could not be looked up',
  EHOSTUNREACH: 'the host is unreachable',
  ENETUNREACH: 'the network is unreachable',
};

function reason(error: unknown): string {
  const message = oneLine(error).replace(/\.$/, '');
  if (/timeout|timed ?out/i.test(message)) return `no answer in ${TIMEOUT_MS / 1000} seconds`;
  if (/password must be a/.test(message)) return 'it asks for a password';
  return NETWORK_FAULTS[errorCode(error) ?? ''] ?? message;
}

/** Words a failure to listen. */
export function listenError(error: unknown, port: number, host: string): StartupError {
  switch (errorCode(error)) {
    case 'EADDRINUSE':
      return new StartupError(
        `Port ${port} is already in use. Stop what is using it, or set PORT to another.`,
      );
    case 'EACCES':
      return new StartupError(`This user may not listen on port ${port}. Set PORT to 1024 or above.`);
    default:
      return new StartupError(
        `Cannot listen on HOST ${host} (${errorCode(error)}). Use an address of this machine.`,
      );
  }
}

export async function checkPort(port: number, host: string): Promise<void> {
  await tryPort(port, host).catch((error: unknown) => {
    throw listenError(error, port, host);
  });
}

export async function checkDatabase(url: string): Promise<void> {
  let client: Client | undefined;
  try {
    client = new Client({
      connectionString: url,
      connectionTimeoutMillis: TIMEOUT_MS,
      query_timeout: TIMEOUT_MS,
    });
    client.on('error', () => {});
    await client.connect();
    const { rows } = await client.query<{ major: number; encoding: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`,
    );
    const { major, encoding } = rows[0]!;
    if (major < OLDEST_POSTGRES)
      throw new Error(`it is version ${major}, and Footfall needs ${OLDEST_POSTGRES} or later`);
    if (encoding !== 'UTF8')
      throw new Error(`the database's encoding is ${encoding}, and Footfall needs UTF8`);
  } catch (error) {
    const where = client ? ` at ${client.host}:${client.port}` : '';
    throw new StartupError(`Cannot use Postgres${where} (DATABASE_URL): ${reason(error)}.`);
  } finally {
    await client?.end();
  }
}

/** Returns a warning if this Redis could lose events that it has accepted. */
export async function checkRedis(url: string): Promise<string | null> {
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
  });
  // A failed connect() says only "Connection is closed". The cause comes as an event.
  const failed = new Promise<never>((_, reject) => redis.on('error', reject));
  const silent = setTimeout(() => redis.emit('error', new Error('timeout')), TIMEOUT_MS);
  try {
    await Promise.race([failed, redis.connect().then(() => redis.ping())]);
    return (await redisRisks(redis)).join(' ') || null;
  } catch (error) {
    const why = /^(WRONGPASS|NOAUTH)/.test(oneLine(error))
      ? 'the password is wrong or missing'
      : reason(error);
    throw new StartupError(
      `Cannot use Redis at ${redis.options.host}:${redis.options.port} (REDIS_URL): ${why}.`,
    );
  } finally {
    clearTimeout(silent);
    redis.disconnect();
  }
}
