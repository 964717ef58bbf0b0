/** A worker thread that writes one shard of a history. */
import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { inBatches } from '../../services/demo/send-traffic';
import { generateTraffic } from '../../services/demo/traffic';
import { RowMaker } from '../baselines/row-maker';
import { LONG_TAILS, requestsOf, Tally } from '../load';
import { DOMAIN } from '../site';
import { filesOf, SHARDS, type HistoryPlan, type Shard } from './history';
import { requestWriter, type StoredBatch } from './request-file';

function writeShard({ folder, span, events: count, pings, hasRows }: HistoryPlan, shard: number): Shard {
  const open = (kind: Parameters<typeof filesOf>[1]): number => openSync(filesOf(folder, kind)[shard]!, 'w');
  const files = { requests: open('requests'), events: open('events'), payments: open('payments') };
  const append = requestWriter(files.requests);
  const rows = hasRows ? new RowMaker(shard, SHARDS) : undefined;
  const tally = new Tally();
  const batches: StoredBatch[] = [];

  const traffic = generateTraffic({
    ...span,
    ...LONG_TAILS,
    seed: shard + 1,
    domain: DOMAIN,
    events: count / SHARDS,
    pings,
  });
  for (const { events, payments } of inBatches(traffic)) {
    const last = events.at(-1) ?? payments.at(-1);
    if (!last) continue;
    const before = tally.sent.events;
    tally.add(events, payments);
    const at = Date.parse(last.timestamp);
    batches.push({ ...append(requestsOf(events, payments)), shard, events: tally.sent.events - before, at });
    if (!rows) continue;
    rows.add(events, payments);
    writeFileSync(files.events, rows.takeEvents(at));
  }
  if (rows) {
    writeFileSync(files.events, rows.takeEvents(Infinity));
    writeFileSync(files.payments, rows.paymentLines());
  }
  for (const descriptor of Object.values(files)) {
    // Or the system would write it out while something is being timed.
    fsyncSync(descriptor);
    closeSync(descriptor);
  }
  return { sent: tally.sent, batches };
}

const { plan, shard } = workerData as { plan: HistoryPlan; shard: number };
parentPort!.postMessage(writeShard(plan, shard));
