/** Finds a person's rows in every table, by the names of its columns. */
import type { Sql } from '../database/database';
import { keysOfPerson, type Person } from './person';
import { keysOfItem } from './person-keys';
import { ofVisitors, siteTables } from './site-tables';

export const PERSON_COLUMNS = [
  'visitor',
  'visitor_id',
  'customer_id',
  'email_hash',
  'order_key',
  'order_keys',
] as const;
/** A sale's id alone names nobody once its order has expired, so retention leaves such rows. */
const SOUGHT = [...PERSON_COLUMNS, 'transaction_id'] as const;

export interface PersonRows {
  table: string;
  /** SQL, with `values` as its parameters. */
  condition: string;
  values: unknown[];
  columns: string[];
}

/** An order goes by its key alone: one from the person's browser may be somebody else's. */
const BY_ORDER = ['money_records', 'credits'];

export async function rowsOfPerson(sql: Sql, projectId: number, person: Person): Promise<PersonRows[]> {
  const wanted: Record<(typeof SOUGHT)[number], unknown[]> = {
    visitor: person.visitors,
    visitor_id: person.visitorIds,
    customer_id: person.customerIds,
    email_hash: person.emailHashes,
    order_key: person.orders,
    order_keys: person.orders,
    transaction_id: person.orders.flatMap((key) => /^order:(.*)/s.exec(key)?.[1] ?? []),
  };
  const found = (await siteTables(sql)).flatMap(({ name, columns, isByVisitor }): PersonRows[] => {
    const keys = BY_ORDER.includes(name)
      ? (['order_key'] as const)
      : SOUGHT.filter((column) => columns.includes(column));
    if (keys.length === 0) return [];
    const tests = keys.map((key, index) => {
      const list = `$${index + 2}`;
      if (key === 'order_keys') return `${key} && ${list}`;
      return key === 'visitor' && isByVisitor ? ofVisitors(list) : `${key} = ANY(${list})`;
    });
    const values = [projectId, ...keys.map((key) => wanted[key])];
    return [{ table: name, condition: `project_id = $1 AND (${tests.join(' OR ')})`, values, columns }];
  });
  return [...found, await failedItemsOf(sql, projectId, person)];
}

/** They are kept as text, since Postgres may have refused them as JSON. */
async function failedItemsOf(sql: Sql, projectId: number, person: Person): Promise<PersonRows> {
  const keys = new Set(keysOfPerson(person));
  const failed = await sql.query<{ digest: string; item: string }>(
    'SELECT digest, item FROM failed_items WHERE project_id = $1',
    [projectId],
  );
  const own = failed.filter(({ item }) =>
    keysOfItem(JSON.parse(item) as object).some((key) => keys.has(key)),
  );
  return {
    table: 'failed_items',
    condition: 'project_id = $1 AND digest = ANY($2)',
    values: [projectId, own.map(({ digest }) => digest)],
    columns: [],
  };
}
