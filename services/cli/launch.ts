// From settings to a running Footfall, and back.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RunningApp, startApp } from '../app/start-app';
import type { Config } from '../config/config';
import { ROLES } from '../config/process-settings';
import type { Settings } from '../config/settings';
import { errorCode, StartupError } from '../config/startup-error';
import { Database } from '../database/database';
import { listenError } from '../doctor/check-services';
import { type LocalPostgres, startLocalPostgres } from '../local-postgres/local-postgres';
import { Readiness } from '../pipeline/readiness';
import { postgresRisks } from '../queue/durability';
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
  checkRoles(settings, onWarning);
  const clearance = await preflight(settings);
  if (clearance.warning) onWarning?.(clearance.warning);

  let postgres: LocalPostgres | null = null;
  let app: RunningApp | undefined;
  let stopping: Promise<void> | undefined;
  async function stop(): Promise<void> {
    try {
      clearance.markStopping();
      // With its database gone, the app has no way to finish anything.
      if (app && postgres?.isRunning() !== false) await drain(app, settings.process.drainDelaySeconds);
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
    for (const risk of await postgresRisks(app.nest.get(Database))) onWarning?.(risk);
    return { app, config, postgres, stop: () => (stopping ??= stop()) };
  } catch (error) {
    await stop();
    throw errorCode(error) === 'EADDRINUSE' ? listenError(error, settings.port, settings.host) : error;
  }
}

/** A process with only some roles is one of several, and what a lone server makes for itself they have to share. */
function checkRoles(settings: Settings, onWarning?: (line: string) => void): void {
  const { roles } = settings.process;
  if (roles.length === ROLES.length) return;
  const needs = `A process that runs as ${roles.join(' and ')} needs`;
  if (!settings.databaseUrl) throw new StartupError(`${needs} DATABASE_URL, the database of all processes.`);
  if (!settings.secretKey && !existsSync(join(settings.dataDir, 'secret.key'))) {
    throw new StartupError(
      `${needs} SECRET_KEY, the same for all processes. Give it the text of an existing secret.key, or make one with: openssl rand -hex 32`,
    );
  }
  if (!settings.publicUrl)
    onWarning?.('PUBLIC_URL is not set, so links and snippets will name this process.');
}

async function drain(app: RunningApp, delaySeconds: number): Promise<void> {
  app.nest.get(Readiness).beginDraining();
  await sleep(delaySeconds * 1000);
  const overdue = sleep(DRAIN_SECONDS * 1000, true, { ref: false });
  if (await Promise.race([app.close().then(() => false), overdue])) {
    throw new StartupError(
      `Work was still running after ${DRAIN_SECONDS} seconds. The next start takes it up.`,
    );
  }
}
