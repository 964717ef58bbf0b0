// The quick checks before a start, and the lock that keeps a data folder to one server.
import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../config/settings';
import { errorCode, oneLine, StartupError } from '../config/startup-error';
import { checkDatabase, checkPort, checkRedis } from '../doctor/check-services';
import { claim, claimAlone, claimants, type Release } from '../local-postgres/claims';

/** Long enough for a server whose launcher was just killed to notice, and say that it is stopping. */
const NOTICE_MS = 1000;

export interface Clearance {
  warning: string | null;
  /** Makes a new start wait for this server instead of refusing. */
  markStopping(): void;
  release: Release;
}

export async function preflight(settings: Settings): Promise<Clearance> {
  const lock = await lockDataDir(settings.dataDir);
  try {
    await checkPort(settings.port, settings.host);
    if (settings.databaseUrl) await checkDatabase(settings.databaseUrl);
    return { ...lock, warning: settings.redisUrl ? await checkRedis(settings.redisUrl) : null };
  } catch (error) {
    lock.release();
    throw error;
  }
}

export async function lockDataDir(dataDir: string): Promise<Omit<Clearance, 'warning'>> {
  const [serving, stopping] = [join(dataDir, 'locks/serving'), join(dataDir, 'locks/stopping')];
  try {
    mkdirSync(serving, { recursive: true, mode: 0o700 });
    accessSync(serving, constants.W_OK);
  } catch (error) {
    const faults: Record<string, string> = {
      EACCES: 'this user may not write there',
      ENOTDIR: 'it is not a folder',
    };
    const why = faults[errorCode(error) ?? ''] ?? oneLine(error);
    throw new StartupError(
      `Cannot use the data folder ${dataDir}: ${why}. Set FOOTFALL_DATA_DIR to another.`,
    );
  }

  let deadline = Date.now() + NOTICE_MS;
  const release = await claimAlone(serving, () => {
    if (claimants(stopping).length) deadline = Date.now() + NOTICE_MS;
    return Date.now() > deadline;
  });
  if (!release) {
    const [pid] = claimants(serving);
    throw new StartupError(
      `Footfall is already running on ${dataDir}${pid ? ` (process ${pid})` : ''}. Stop it, or set FOOTFALL_DATA_DIR to another folder.`,
    );
  }
  const releases = [release];
  return {
    markStopping: () => void releases.push(claim(stopping)),
    release: () => releases.forEach((each) => each()),
  };
}
