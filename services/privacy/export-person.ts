import type { Transaction } from '../database/database';
import { isCustomer, keysOfPerson, type Person } from '../removal/person';
import { isBrowserKey, keyOf, keysOfItem } from '../removal/person-keys';
import { rowsOfPerson } from '../removal/person-rows';
import type { Site } from '../sites/site';

const ROWS_A_FETCH = 1000;

/** What the log keeps beside an event. */
const WITH_EVENT = `jsonb_build_object(
  'user_agent', (SELECT user_agent FROM user_agents WHERE project_id = $1 AND hash = user_agent_hash))`;

interface Row {
  order_key?: string;
  order_keys?: string[];
  properties?: { order_id?: string | number };
  /** Of `identities`. */
  key?: string;
  /** Of `failed_items`. */
  item?: string;
}

/** The customers and orders that a stored row names. */
function namesOf(row: Row): string[] {
  const order = row.properties?.order_id;
  return [
    keysOfItem(row.item === undefined ? row : (JSON.parse(row.item) as object)),
    row.order_key ?? row.order_keys ?? [],
    order === undefined ? [] : keyOf('order', order),
    row.key?.replace(/^(user|customer)_id:/, 'customer:').replace(/^email_hash:/, 'email:') ?? [],
  ]
    .flat()
    .filter((key) => !isBrowserKey(key));
}

/** A customer is not shown what somebody else did under their own name in a shared browser. */
function ownRowsOf(person: Person): (json: string) => boolean {
  if (!isCustomer(person)) return () => true;
  const own = new Set(keysOfPerson(person));
  return (json) => {
    const names = namesOf(JSON.parse(json) as Row);
    return names.length === 0 || names.some((key) => own.has(key));
  };
}

/** Writes a JSON document, in pieces, with the person's rows of every table as they are stored. */
export async function* exportPerson(tx: Transaction, site: Site, person: Person): AsyncGenerator<string> {
  const head = {
    website: site.domain,
    exported_at: new Date().toISOString(),
    about:
      'Times are in UTC. Amounts are in minor units, such as cents. Addresses are stored without their end.',
    visitor_ids: person.visitorIds,
    customer_ids: person.customerIds,
  };
  const isOwn = ownRowsOf(person);
  yield JSON.stringify(head).slice(0, -1);
  for (const { table, condition, values, columns } of await rowsOfPerson(tx, site.id, person)) {
    const time = ['at', 'started_at'].find((column) => columns.includes(column));
    await tx.query(
      `DECLARE held NO SCROLL CURSOR FOR
       SELECT jsonb_strip_nulls(to_jsonb(t) - 'project_id' - 'user_agent_hash' ${table === 'events' ? `|| ${WITH_EVENT}` : ''})::text AS json
       FROM ${table} t WHERE ${condition} ${time ? `ORDER BY ${time}` : ''}`,
      values,
    );
    yield `,\n${JSON.stringify(table)}: [`;
    for (let separator = '\n'; ;) {
      const rows = await tx.query<{ json: string }>(`FETCH ${ROWS_A_FETCH} FROM held`);
      if (rows.length === 0) break;
      const own = rows.map(({ json }) => json).filter(isOwn);
      if (own.length === 0) continue;
      yield separator + own.join(',\n');
      separator = ',\n';
    }
    yield ']';
    await tx.query('CLOSE held');
  }
  yield '}\n';
}
