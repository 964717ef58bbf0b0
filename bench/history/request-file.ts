/** Bodies of requests, end to end in a file. */
import { closeSync, openSync, readSync, writevSync } from 'node:fs';
import type { Request } from '../load';
import { filesOf } from './history';

export interface StoredBatch {
  shard: number;
  offset: number;
  bodies: [route: Request['route'], bytes: number][];
  /** How many events it holds, and the time of the last. */
  events: number;
  at: number;
}

/** Returns where it put them. */
export type AppendRequests = (requests: Request[]) => Pick<StoredBatch, 'offset' | 'bodies'>;

export function requestWriter(descriptor: number): AppendRequests {
  let size = 0;
  return (requests) => {
    const offset = size;
    size += writevSync(
      descriptor,
      requests.map(({ body }) => body),
    );
    return { offset, bodies: requests.map(({ route, body }) => [route, body.length]) };
  };
}

export function* readRequests(folder: string, batches: StoredBatch[]): Generator<Request[]> {
  const descriptors = filesOf(folder, 'requests').map((file) => openSync(file, 'r'));
  try {
    for (const { shard, offset, bodies } of batches) {
      let position = offset;
      yield bodies.map(([route, bytes]) => {
        const body = Buffer.allocUnsafe(bytes);
        position += readSync(descriptors[shard]!, body, 0, bytes, position);
        return { route, body };
      });
    }
  } finally {
    descriptors.forEach((descriptor) => closeSync(descriptor));
  }
}
