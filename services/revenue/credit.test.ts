import fc from 'fast-check';
import { apportion } from '../money/money';
import { DAY } from '../time/span';
import { byVisitor } from '../visits/visit';
import { assignCredit } from './credit';
import { Exchange } from './exchange';
import { ordersOf, type StoredRecord } from './orders';
import { People } from './people';

const maybe = <Value>(...values: Value[]) => fc.constantFrom<Value | null>(null, ...values);
const key = fc.constantFrom(...'abcdefgh'.split('').map((id) => `order:${id}`));
const time = fc.integer({ min: 0, max: 4 }).map((step) => step * 40 * DAY);

const records = fc
  .array(
    fc.record({
      source: fc.constantFrom('payment', 'server', 'browser'),
      kind: fc.constantFrom('sale', 'renewal', 'refund'),
      order_key: key,
      aliases: fc.option(fc.tuple(key), { freq: 2 }),
      refund_id: maybe('r1', 'r2'),
      at: time,
      amount: fc.nat(9999),
      currency: fc.constantFrom('USD', 'EUR'),
      visitor: maybe(1, 2, 3),
      customer_id: maybe('c1', 'c2'),
      email_hash: maybe('e1', 'e2'),
      provider: maybe('stripe'),
      revision: maybe(1, 2),
      items: maybe([{ name: 'Mug' }], [{ name: 'Tea' }]),
    }),
    { maxLength: 15 },
  )
  .map((all) => all.map((record, index): StoredRecord => ({ ...record, record_id: `id${index}` })));
const identities = fc.uniqueArray(
  fc.record({
    visitor: fc.nat(4),
    key: fc.constantFrom('user_id:c1', 'user_id:x', 'customer_id:c2', 'email_hash:e1'),
  }),
  { selector: ({ visitor, key: said }) => visitor + said },
);
const visits = fc.uniqueArray(
  fc.record({ visitor: fc.nat(4), started_at: time, has_channel: fc.boolean() }),
  {
    selector: ({ visitor, started_at }) => visitor + started_at,
  },
);

const quote = (currency: string, per_euro: string) => ({
  currency,
  per_euro,
  day: 0,
  quoted_on: '1970-01-01',
});

test('the order of records, identities and visits has no effect on credit', () => {
  const exchange = new Exchange('USD', [quote('USD', '1.0845')]);
  fc.assert(
    fc.property(records, identities, visits, fc.boolean(), (money, said, came, ignoreBrowser) => {
      const creditIn = (order: <Item>(items: Item[]) => Item[]) =>
        assignCredit(ordersOf(order(money), ignoreBrowser), {
          people: new People(order(said)),
          visits: byVisitor(order(came).map((visit) => ({ ...visit, visitor_id: `v${visit.visitor}` }))),
          exchange,
        }).sort((a, b) => a.record_id.localeCompare(b.record_id));
      const credits = creditIn((items) => items);
      expect(creditIn((items) => items.toReversed())).toEqual(credits);
      if (ignoreBrowser) expect(credits.filter(({ verified }) => !verified)).toEqual([]);
    }),
    { seed: 2, numRuns: 500 },
  );
});

test.each([
  ['EUR', 'USD', 10_000, 10_845],
  ['EUR', 'USD', 1000, 1085],
  ['EUR', 'USD', -1000, -1085],
  ['JPY', 'EUR', 16_250, 10_000],
  ['EUR', 'KWD', 100, 333],
  ['KWD', 'JPY', 333, 163],
  ['EUR', 'USD', 99_999_999_999_999, 108_449_999_999_999],
])('%s to %s: %i minor units are %i', (from, to, minor, converted) => {
  const exchange = new Exchange(to, [quote('USD', '1.0845'), quote('JPY', '162.5'), quote('KWD', '0.333')]);
  expect(exchange.rateFor(from, 0)!.convert(minor)).toBe(converted);
});

test('apportioned parts add up, and each is within one unit of its exact share', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1 }),
      (amount, weights) => {
        const parts = apportion(amount, weights.map(BigInt));
        const whole = weights.reduce((sum, weight) => sum + weight);
        expect(parts.reduce((sum, part) => sum + part)).toBe(amount);
        parts.forEach((part, index) =>
          expect(Math.abs(part - (amount * weights[index]!) / whole)).toBeLessThan(1),
        );
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});
