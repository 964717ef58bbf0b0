/** Sends single beacons as fast as a server answers them. */
import { randomUUID } from 'node:crypto';
import { MINUTE } from '../../services/time/span';
import { BeaconConnection, beaconRequest } from './beacon-client';
import { liveTraffic } from './traffic';

export const CONNECTIONS = 64;
const LAP_EVENTS = 20_000;
const MARK_LENGTH = 8;

export class Saturator {
  accepted = 0;
  private readonly lap: { request: Buffer; marks: number[] }[];
  private taken = 0;
  private mark = '';

  constructor(
    private readonly port: number,
    siteId: string,
  ) {
    this.lap = liveTraffic(LAP_EVENTS, 10 * MINUTE, 0).map(({ event }) => {
      const request = beaconRequest(siteId, event);
      const marks = ['"event_id":"', '"visitor_id":"'].map((field) => request.indexOf(field) + field.length);
      return { request, marks };
    });
  }

  /** Returns how many were accepted. A refusal fails it. */
  async run(lengthMs: number): Promise<number> {
    const before = this.accepted;
    let end = performance.now() + lengthMs;
    const sender = async (): Promise<void> => {
      const connection = new BeaconConnection(this.port);
      try {
        for (; performance.now() < end; this.accepted++) await connection.send(this.next());
      } finally {
        end = 0;
        connection.close();
      }
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, sender));
    return this.accepted - before;
  }

  /** Each lap overwrites the start of every id, which makes new events of new visitors. */
  private next(): Buffer {
    const index = this.taken++ % this.lap.length;
    if (index === 0) this.mark = randomUUID().slice(0, MARK_LENGTH);
    const { request, marks } = this.lap[index]!;
    for (const offset of marks) request.write(this.mark, offset, 'latin1');
    return request;
  }
}
