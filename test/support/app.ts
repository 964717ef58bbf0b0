/** Runs the whole product in this process, on a database of its own. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startApp, type RunningApp } from '../../services/app/start-app';
import type { Config } from '../../services/config/config';
import { loadSettings } from '../../services/config/settings';
import { Database } from '../../services/database/database';
import { freePort } from '../setup/free-port';
import { asAdmin, migratedDatabase, urlOf } from './databases';

export interface TestApp extends RunningApp {
  config: Config;
  databaseName: string;
  sql(text: string, values?: unknown[]): Promise<any[]>;
  /** Stops the product and starts it again on the same port and data. */
  restart(between?: () => Promise<unknown>): Promise<void>;
}

/** `close()` also deletes the database and the data folder. */
export async function startTestApp(settings: Partial<Config> = {}): Promise<TestApp> {
  const databaseName = await migratedDatabase();
  const config: Config = {
    ...loadSettings({ OFFLINE: 'on' }),
    port: await freePort(),
    dataDir: await mkdtemp(join(tmpdir(), 'footfall-test-')),
    databaseUrl: urlOf(databaseName),
    signupsPerHour: 1000,
    ...settings,
  };

  let running = await startApp(config);
  const database = new Database(config.databaseUrl);
  return {
    ...running,
    config,
    databaseName,
    get nest() {
      return running.nest;
    },
    operatorLink: () => running.operatorLink(),
    sql: (text, values) => database.query(text, values),
    async restart(between) {
      await running.close();
      await between?.();
      running = await startApp(config);
    },
    async close() {
      await running.close();
      await database.close();
      await asAdmin(`DROP DATABASE ${databaseName} WITH (FORCE)`);
      await rm(config.dataDir, { recursive: true });
    },
  };
}
