/** Hears of new events and new exchange rates, in the transactions that store them. */
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../database/database';
import { lock } from '../database/locks';
import { LogFeed } from '../log/log-feed';
import { isKept, type LogEntry } from '../log/log-entry';
import { RateFeed, type RateChange } from '../rates/rate-feed';
import type { Site } from '../sites/site';
import { markOrders } from './credit-marks';
import { RATE_DAYS } from './exchange';
import { indexIdentities } from './identities';
import { changeOfEvent, storeChanges } from './subscriptions';

async function onEntries(tx: Transaction, site: Site, entries: LogEntry[]): Promise<void> {
  const events = entries.filter(isKept).map(({ event }) => event);
  await indexIdentities(
    tx,
    site.id,
    events.filter(({ type }) => type === 'identify'),
  );
  await storeChanges(
    tx,
    site.id,
    events.flatMap((event) => changeOfEvent(event) ?? []),
  );
}

async function onRates(tx: Transaction, { from, to, currencies }: RateChange): Promise<void> {
  await lock(tx, 'conversion');
  await markOrders(
    tx,
    `SELECT project_id, order_key FROM credits JOIN projects ON projects.id = project_id
     WHERE is_foreign AND at >= $1::date AND at < $2::date + ${RATE_DAYS + 1}
       AND (original_currency = ANY($3) OR projects.currency = ANY($3))`,
    [from, to, currencies],
  );
}

@Injectable()
export class RevenueFeeds implements OnModuleInit {
  constructor(
    private readonly log: LogFeed,
    private readonly rates: RateFeed,
  ) {}

  onModuleInit(): void {
    this.log.listen(onEntries);
    this.rates.listen(onRates);
  }
}
