/** The ids by which a person is known, in one form, so that stored rows and queued items can be compared. */

import { NOBODY } from '../revenue/identities';
import { textOf } from '../revenue/records';

/** `visitor` is a browser, which people may share. `buyer` is whoever orders from it. */
export type KeyKind = 'visitor' | 'buyer' | 'customer' | 'email' | 'order';

/** The properties of an event that name a customer. */
export const CUSTOMER_PROPERTIES = ['user_id', 'customer_id'] as const;

export const keyOf = (kind: KeyKind, id: string | number): string => `${kind}:${id}`;

interface Naming {
  visitor_id?: unknown;
  customer_id?: unknown;
  email_hash?: unknown;
  transaction_id?: unknown;
  aliases?: unknown;
  properties?: Record<string, unknown>;
}

/** The keys that a queued item names. It may be one that was set aside, so no field is trusted. */
export function keysOfItem(item: object | null): string[] {
  const { visitor_id, customer_id, email_hash, transaction_id, aliases, properties } = (item ?? {}) as Naming;
  const keys = (kind: KeyKind, ...ids: unknown[]): string[] =>
    ids.flat().flatMap((id) => (typeof id === 'string' || typeof id === 'number' ? keyOf(kind, id) : []));
  const customers = [customer_id, ...CUSTOMER_PROPERTIES.map((name) => properties?.[name])].map(textOf);
  return [
    ...keys('visitor', visitor_id),
    ...keys('buyer', visitor_id),
    ...keys(
      'customer',
      customers.filter((id) => !NOBODY.test(id ?? '')),
    ),
    ...keys('email', email_hash, properties?.email_hash),
    ...keys('order', transaction_id, aliases),
  ];
}

export const isBrowserKey = (key: string): boolean => /^(visitor|buyer):/.test(key);
export const isCustomerKey = (key: string): boolean => /^(customer|email):/.test(key);
