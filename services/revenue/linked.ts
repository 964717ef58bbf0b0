/** Gathers all that bears on the credit of some orders and visitors, by following links until none is new. */
import type { Transaction } from '../database/database';
import { MONEY_RECORDS } from '../log/tables';
import { ofVisitor } from '../visits/visit';
import { NOBODY } from './identities';
import { keysOf, type StoredRecord } from './orders';
import { customerKeys, emailKeys, MOST_DEVICES, People, splitKey, type Identity } from './people';

/** The values of one kind of link that have been met. Each is handed out once. */
class Frontier<Value> {
  readonly all = new Set<Value>();
  private waiting: Value[] = [];

  add(values: Iterable<Value | null>): void {
    for (const value of values) {
      if (value === null || this.all.has(value)) continue;
      this.all.add(value);
      this.waiting.push(value);
    }
  }

  take(): Value[] {
    return this.waiting.splice(0);
  }
}

const recordsBy = (column: string): string =>
  `SELECT ${MONEY_RECORDS.select} FROM money_records WHERE project_id = $1 AND ${column} = ANY($2)`;

// OFFSET 0 keeps each LATERAL an index look-up.
const RECORDS_BY_ALIAS = `SELECT ${MONEY_RECORDS.select} FROM unnest($2::text[]) alias,
  LATERAL (SELECT * FROM money_records WHERE aliases ? alias OFFSET 0) money_records WHERE project_id = $1`;
const IDENTITIES = `SELECT found.* FROM unnest($2::int[]) asked (visitor),
  LATERAL (SELECT visitor, key FROM identities WHERE ${ofVisitor('identities', '$1', 'asked.visitor')} OFFSET 0) found`;
const HOLDERS = `SELECT asked AS key,
  ARRAY(SELECT visitor FROM identities WHERE project_id = $1 AND key = asked LIMIT ${MOST_DEVICES + 1}) AS visitors
  FROM unnest($2::text[]) asked`;

export interface Linked {
  records: StoredRecord[];
  people: People;
  /** Those asked for and those met, whether or not they have records. */
  orders: string[];
  /** The visitors that a record or an identity names. No other can have earned anything. */
  buyers: number[];
}

export async function findLinked(
  tx: Transaction,
  projectId: number,
  seeds: { orders: Iterable<string>; visitors: Iterable<number> },
): Promise<Linked> {
  const [orders, visitors, keys] = [new Frontier<string>(), new Frontier<number>(), new Frontier<string>()];
  orders.add(seeds.orders);
  visitors.add(seeds.visitors);
  const records = new Map<string, StoredRecord>();
  const identities: Identity[] = [];
  const crowded = new Set<string>();
  const ask = async <Row>(text: string, values: unknown[]): Promise<Row[]> =>
    values.length === 0 ? [] : tx.query<Row>(text, [projectId, values]);

  for (;;) {
    const next = { orders: orders.take(), visitors: visitors.take(), keys: keys.take() };
    if (Object.values(next).every(({ length }) => length === 0)) break;
    const valuesOf = (isEmail: boolean): string[] =>
      next.keys.map(splitKey).flatMap(([kind, value]) => ((kind === 'email_hash') === isEmail ? value : []));

    const found = [
      await ask<StoredRecord>(recordsBy('order_key'), next.orders),
      await ask<StoredRecord>(RECORDS_BY_ALIAS, next.orders),
      await ask<StoredRecord>(recordsBy('visitor'), next.visitors),
      await ask<StoredRecord>(recordsBy('customer_id'), valuesOf(false)),
      await ask<StoredRecord>(recordsBy('email_hash'), valuesOf(true)),
    ];
    for (const record of found.flat()) {
      // Shops give all their guests one such id, which would make them one customer.
      if (NOBODY.test(record.customer_id ?? '')) record.customer_id = null;
      records.set(record.record_id, record);
      orders.add(keysOf(record));
      visitors.add([record.visitor]);
      keys.add([...customerKeys(record), ...emailKeys(record)]);
    }
    for (const identity of await ask<Identity>(IDENTITIES, next.visitors)) {
      identities.push(identity);
      keys.add([identity.key]);
    }
    for (const holders of await ask<{ key: string; visitors: number[] }>(HOLDERS, next.keys)) {
      if (holders.visitors.length > MOST_DEVICES) crowded.add(holders.key);
      else visitors.add(holders.visitors);
    }
  }
  return {
    records: [...records.values()],
    people: new People(identities, crowded),
    orders: [...orders.all],
    buyers: [...new Set([...records.values(), ...identities].flatMap(({ visitor }) => visitor ?? []))],
  };
}
