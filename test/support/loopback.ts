/** Web servers on loopback, which stand in for users' sites. */
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Gives a way to start servers that end with each test. */
export function useLoopback() {
  const servers: Server[] = [];
  afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

  return async (listener: RequestListener) => {
    const seen = { port: 0, connections: 0, requests: [] as string[] };
    const server = createServer(listener)
      .on('connection', () => seen.connections++)
      .on('request', ({ headers, url }) => seen.requests.push(`${headers.host!.split(':')[0]}${url}`))
      .listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    seen.port = (server.address() as AddressInfo).port;
    return seen;
  };
}
