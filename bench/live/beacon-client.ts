/** Sends ready-made beacons over bare sockets. An HTTP client would take much of the cores that the server needs. */
import { connect, type Socket } from 'node:net';
import type { WireEvent } from '../../services/demo/traffic';
import { DOMAIN } from '../site';

const SILENCE_MS = 30_000;

/** The whole request, as a proxy passes a browser's on. */
export function beaconRequest(siteId: string, { ip, user_agent, ...event }: WireEvent): Buffer {
  const body = JSON.stringify({ website_id: siteId, ...event, timestamp: undefined });
  return Buffer.from(
    `POST /api/v1/collect HTTP/1.1\r\nhost: 127.0.0.1\r\norigin: https://${DOMAIN}\r\nuser-agent: ${user_agent}\r\n` +
      `x-forwarded-for: ${ip}\r\ncontent-type: text/plain\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  );
}

/** One request at a time. It connects when it has to. */
export class BeaconConnection {
  private socket: Socket | undefined;
  private answer = '';
  private waiting: { resolve: () => void; reject: (error: Error) => void } | undefined;

  constructor(private readonly port: number) {}

  /** Fails on any answer but 202. */
  send(request: Buffer): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.answer = '';
      if (!this.socket?.writable) this.socket = this.open();
      this.socket.write(request);
    });
  }

  close(): void {
    this.socket?.destroy();
  }

  private open(): Socket {
    const socket = connect({ port: this.port, host: '127.0.0.1', noDelay: true, timeout: SILENCE_MS });
    const fail = (error: Error): void => void (socket === this.socket && this.waiting?.reject(error));
    return socket
      .on('data', (chunk: Buffer) => this.read(chunk.toString('latin1')))
      .on('timeout', () => socket.destroy(new Error('A beacon got no answer.')))
      .on('error', fail)
      .on('close', () => fail(new Error('The connection closed before the answer.')));
  }

  private read(text: string): void {
    const answer = (this.answer += text);
    const bodyStart = answer.indexOf('\r\n\r\n') + 4;
    if (bodyStart < 4 || answer.length < bodyStart + Number(/content-length: (\d+)/i.exec(answer)?.[1] ?? 0))
      return;
    if (answer.startsWith('HTTP/1.1 202')) this.waiting?.resolve();
    else
      this.waiting?.reject(
        new Error(`A beacon was refused: ${answer.slice(9, 12)} ${answer.slice(bodyStart)}`),
      );
  }
}
