// From settings to a running Footfall, and back.
import { setTimeout as sleep } from 'node:timers/promises';
import { type RunningApp, startApp } from '../app/start-app';
import { listenError } from '../config/check-services';
import type { Config } from '../config/config';
import type { Settings } from '../config/settings';
import { errorCode, StartupError } from '../config/startup-error';
import { type LocalPostgres, startLocalPostgres } from '../local-postgres/local-postgres';
import { preflight } from './preflight';

const DRAIN_SECONDS = 30;

export interface Launched {
  app: RunningApp;
  config: Config;
  /** `null` with a `DATABASE_URL`. */
  postgres: LocalPostgres | null;
  /** Lets the app finish its work, then stops the local Postgres. Safe to call twice. */
  stop(): Promise<void>;
}

export interface LaunchOptions {
  onProgress?: (line: string) => void;
  onWarning?: (line: string) => void;
}

/** If it throws, it has left nothing running. */
export async function launch(
  settings: Settings,
  { onProgress, onWarning }: LaunchOptions = {},
): Promise<Launched> {
  const clearance = await preflight(settings);
  if (clearance.warning) onWarning?.(clearance.warning);

  let postgres: LocalPostgres | null = null;
  let app: RunningApp | undefined;
  let stopping: Promise<void> | undefined;
  async function stop(): Promise<void> {
    try {
      clearance.markStopping();
      // With its database gone, the app has no way to finish anything.
      if (app && postgres?.isRunning() !== false) await drain(app);
      else void app?.close().catch(() => {});
    } finally {
      await postgres?.stop();
      clearance.release();
    }
  }

  try {
    if (!settings.databaseUrl) postgres = await startLocalPostgres(settings.dataDir, { onProgress });
    const config: Config = { ...settings, databaseUrl: settings.databaseUrl ?? postgres!.url };
    onProgress?.('Starting Footfall');
    app = await startApp(config);
    return { app, config, postgres, stop: () => (stopping ??= stop()) };
  } catch (error) {
    await stop();
    throw errorCode(error) === 'EADDRINUSE' ? listenError(error, settings.port, settings.host) : error;
  }
}

async function drain(app: RunningApp): Promise<void> {
  const overdue = sleep(DRAIN_SECONDS * 1000, true, { ref: false });
  if (await Promise.race([app.close().then(() => false), overdue])) {
    throw new StartupError(
      `Work was still running after ${DRAIN_SECONDS} seconds. The next start takes it up.`,
    );
  }
}
