/** A site's generated year, on disk: its requests for Footfall, and its rows for the baselines. */
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Span } from '../../services/time/span';
import { sum } from '../figures';
import type { Sent } from '../load';
import type { StoredBatch } from './request-file';

/** Each has visitors of its own and a thread of its own. Fixed, so that every machine makes the same data. */
export const SHARDS = 2;

export interface HistoryPlan {
  folder: string;
  span: Span;
  events: number;
  pings: boolean;
  hasRows: boolean;
}

export interface Shard {
  sent: Sent;
  batches: StoredBatch[];
}

export const filesOf = (folder: string, kind: 'requests' | 'events' | 'payments'): string[] =>
  Array.from({ length: SHARDS }, (_, shard) => join(folder, `${kind}-${shard}`));

export async function writeHistory(plan: HistoryPlan): Promise<Shard> {
  mkdirSync(plan.folder, { recursive: true });
  const shards = await Promise.all(
    Array.from({ length: SHARDS }, async (_, shard) => {
      const worker = new Worker(join(__dirname, 'write-shard.js'), {
        workerData: { plan, shard },
        // Most events are garbage within a few batches, and a large young generation never has to move them.
        resourceLimits: { maxYoungGenerationSizeMb: 192 },
      });
      return (await once(worker, 'message'))[0] as Shard;
    }),
  );
  const total = (name: keyof Sent): number => sum(shards.map(({ sent }) => sent[name]));
  return {
    sent: {
      visitors: total('visitors'),
      pageviews: total('pageviews'),
      events: total('events'),
      payments: total('payments'),
      cents: total('cents'),
    },
    batches: shards.flatMap(({ batches }) => batches).sort((a, b) => a.at - b.at),
  };
}
