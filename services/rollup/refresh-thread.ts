/** The thread that `BusyRefresh` starts. Each message names a site, and brings the port for its answer. */
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { Database } from '../database/database';
import type { Site } from '../sites/site';
import { Refresh, type Refreshed } from './refresh';

export interface ThreadData {
  databaseUrl: string;
}

export interface Request {
  site: Site;
  port: MessagePort;
}

export type Answer = { refreshed: Refreshed } | { fault: string };

/** Two passes run at once, and patching a quarter takes a second connection. */
const CONNECTIONS = 4;

const refresher = new Refresh(new Database((workerData as ThreadData).databaseUrl, CONNECTIONS));

parentPort!.on('message', ({ site, port }: Request) => {
  const answer = (message: Answer): void => port.postMessage(message);
  refresher.refresh(site).then(
    (refreshed) => answer({ refreshed }),
    (error: Error) => answer({ fault: error.message || String(error) }),
  );
});
parentPort!.postMessage('ready');
