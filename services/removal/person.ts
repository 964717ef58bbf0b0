/**
 * Works out whom a request means. A visitor is one browser, with the orders made from it. A customer is all their
 * orders, and every browser that paid or signed in as them. The search never goes on from a browser to another
 * customer, since people share computers.
 */
import type { Sql } from '../database/database';
import { NOBODY } from '../revenue/identities';
import { CUSTOMER_PROPERTIES, keyOf } from './person-keys';
import { ALL_VISITORS } from './site-tables';

export interface Person {
  visitors: number[];
  visitorIds: string[];
  customerIds: string[];
  emailHashes: string[];
  orders: string[];
}

export type Clue = Pick<Person, 'visitorIds' | 'customerIds' | 'emailHashes'>;

const MOST_IDS = 20;

const idCount = ({ customerIds, emailHashes }: Clue): number => customerIds.length + emailHashes.length;

const distinct = <Value>(values: (Value | null)[]): Value[] =>
  [...new Set(values)].filter((value): value is Value => value !== null && value !== '');

/** The request named a customer, and not just a browser. */
export const isCustomer = (person: Person): boolean => idCount(person) > 0;

export const keysOfPerson = (person: Person): string[] => [
  ...person.visitorIds.map((id) => keyOf('visitor', id)),
  ...(isCustomer(person) ? [] : person.visitorIds.map((id) => keyOf('buyer', id))),
  ...person.customerIds.map((id) => keyOf('customer', id)),
  ...person.emailHashes.map((hash) => keyOf('email', hash)),
  ...person.orders,
];

const WITH_PROPERTIES = `(
  SELECT visitor, properties FROM events WHERE project_id = $1 AND type = 'event' AND properties <> '{}'
  UNION ALL SELECT visitor, properties FROM events WHERE ${ALL_VISITORS} AND type = 'identify'
) said`;

interface Mention {
  visitor: number | null;
  customers: (string | null)[];
  email_hash: string | null;
}

function mentionsOf(sql: Sql, projectId: number, { customerIds, emailHashes }: Clue): Promise<Mention[]> {
  const customers = CUSTOMER_PROPERTIES.map((name) => `properties ->> '${name}'`);
  return sql.query<Mention>(
    `SELECT visitor, ARRAY[customer_id] AS customers, email_hash FROM money_records
     WHERE project_id = $1 AND order_key = ANY (ARRAY(
       SELECT order_key FROM money_records WHERE project_id = $1 AND (customer_id = ANY($2) OR email_hash = ANY($3))
     ))
     UNION SELECT visitor, ARRAY[${customers.join()}] COLLATE "C", properties ->> 'email_hash' FROM ${WITH_PROPERTIES}
     WHERE ARRAY[${customers.join()}] && $2::text[] OR properties ->> 'email_hash' = ANY($3)`,
    [projectId, customerIds, emailHashes],
  );
}

/**
 * Follows a customer's ids to each other: an address to its customer ids, and those to their other addresses.
 * It stops short of a step that would take in too many for one person, as through a shop's stand-in address.
 */
async function widen(
  sql: Sql,
  projectId: number,
  clue: Clue,
): Promise<Clue & { visitors: number[]; isShared?: boolean }> {
  if (clue.visitorIds.length > 0) return { ...clue, visitors: [] };
  const mentions = await mentionsOf(sql, projectId, clue);
  const named = distinct(mentions.flatMap(({ customers }) => customers)).filter((id) => !NOBODY.test(id));
  const wider = {
    visitorIds: [],
    customerIds: distinct([...clue.customerIds, ...named]),
    emailHashes: distinct([...clue.emailHashes, ...mentions.map(({ email_hash }) => email_hash)]),
  };
  const found = { ...clue, visitors: distinct(mentions.map(({ visitor }) => visitor)) };
  if (idCount(wider) > MOST_IDS) return { ...found, isShared: true };
  if (idCount(wider) === idCount(clue)) return found;
  const further = await widen(sql, projectId, wider);
  return further.isShared ? found : further;
}

/** With every other key under which those sales, or their refunds, were reported. */
async function withAliases(sql: Sql, projectId: number, orders: string[]): Promise<string[]> {
  const rows = await sql.query<{ order_key: string; aliases: string[] }>(
    `SELECT order_key, aliases FROM money_records
     WHERE project_id = $1 AND aliases IS NOT NULL AND (order_key = ANY($2) OR aliases ?| $2)`,
    [projectId, orders],
  );
  const all = distinct([...orders, ...rows.flatMap(({ order_key, aliases }) => [order_key, ...aliases])]);
  return all.length > orders.length ? withAliases(sql, projectId, all) : all;
}

export async function findPerson(sql: Sql, projectId: number, clue: Clue): Promise<Person> {
  const { customerIds, emailHashes, visitors: linked } = await widen(sql, projectId, clue);
  const browsers = await sql.query<{ number: number; visitor_id: string }>(
    `SELECT number, visitor_id FROM visitors WHERE project_id = $1 AND visitor_id = ANY($2)
     UNION SELECT number, visitor_id FROM visitors
     WHERE visitor_key(project_id, number) = ANY (ARRAY(SELECT visitor_key($1, unnest($3::int[])))) ORDER BY 1`,
    [projectId, clue.visitorIds, linked],
  );
  const visitors = browsers.map(({ number }) => number);
  // Of the orders from a customer's browser, those that name somebody else are not theirs.
  const orders = await sql.query<{ order_key: string }>(
    `SELECT DISTINCT order_key FROM money_records own WHERE project_id = $1 AND (
       customer_id = ANY($2) OR email_hash = ANY($3) OR visitor = ANY($4) AND ($5 OR NOT EXISTS (
         SELECT FROM money_records WHERE project_id = $1 AND order_key = own.order_key
           AND (customer_id !~* $6 OR email_hash IS NOT NULL)
       ))
     )`,
    [projectId, customerIds, emailHashes, visitors, clue.visitorIds.length > 0, NOBODY.source],
  );
  return {
    visitors,
    visitorIds: browsers.length > 0 ? browsers.map(({ visitor_id }) => visitor_id) : clue.visitorIds,
    customerIds,
    emailHashes,
    orders: await withAliases(
      sql,
      projectId,
      orders.map(({ order_key }) => order_key),
    ),
  };
}
