/** Sends generated traffic through the ingest routes. */
import { LIMITS } from '../../shared/limits';
import type { ApiClient } from './api-client';
import type { TrafficItem, WireEvent, WirePayment } from './wire';

interface Batch {
  events: WireEvent[];
  payments: WirePayment[];
}

export function* inBatches(items: Iterable<TrafficItem>): Generator<Batch> {
  let batch: Batch = { events: [], payments: [] };
  for (const item of items) {
    if ('payment' in item) batch.payments.push(item.payment);
    else if (batch.events.push(item.event) === LIMITS.eventsPerBatch) {
      yield batch;
      batch = { events: [], payments: [] };
    }
  }
  yield batch;
}

async function sendEvents(api: ApiClient, events: WireEvent[]): Promise<void> {
  if (events.length === 0) return;
  const { rejected } = await api.post<{ rejected: { reason: string }[] }>('events', { events });
  if (rejected[0])
    throw new Error(`${rejected.length} of the demo's events were rejected: ${rejected[0].reason}`);
}

/** `onSent` hears, after each batch, the time up to which everything is sent. */
export async function sendTraffic(
  api: ApiClient,
  items: Iterable<TrafficItem>,
  onSent: (time: number) => void,
): Promise<void> {
  for (const { events, payments } of inBatches(items)) {
    await Promise.all([sendEvents(api, events), ...payments.map((payment) => api.post('payments', payment))]);
    const last = events.at(-1);
    if (last) onSent(Date.parse(last.timestamp));
  }
}
