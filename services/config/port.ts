import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** Listens for a moment and returns the port, a free one for 0. Throws what `listen` would. */
export async function tryPort(port: number, host: string): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}
