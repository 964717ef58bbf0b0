/** The same sales, told by webhook, sync, payments API and browser, in any order and repeated. */
import fc from 'fast-check';
import { MODELS, perModel } from '../../shared/revenue';
import type { TestSite } from '../support/client';
import { useProductWithProviders } from '../support/providers';
import { daysAgo, lately } from '../support/providers/books';
import type { PayPalShop } from '../support/providers/paypal';
import { iso } from '../support/providers/shop';
import type { StripeShop } from '../support/providers/stripe';
import { runs } from '../support/thorough';

const { product, fakes } = useProductWithProviders();

/** For each buyer, the channel of each visit, oldest first. Some never visit. */
const buyers = fc.array(
  fc.record({
    channels: fc.array(fc.constantFrom('ads', 'news', null), { maxLength: 4 }),
    foundBy: fc.constantFrom('visitor', 'email', 'other device'),
    subscribes: fc.boolean(),
    cents: fc.integer({ min: 100, max: 99_999 }),
    refunds: fc.array(fc.integer({ min: 1, max: 49 }), { maxLength: 2 }),
    ids: fc.array(fc.nat(), { minLength: 2, maxLength: 2 }),
  }),
  { minLength: 4, maxLength: 6 },
);
type Buyer = (typeof buyers extends fc.Arbitrary<infer All> ? All : never)[number];

const amountsOf = ({ cents, subscribes, refunds }: Buyer) => [
  cents,
  ...(subscribes ? [cents] : []),
  ...refunds.map((part) => -part),
];

/** Cents by channel, dealt out one at a time. */
function expectedOf(all: Buyer[]) {
  const books = perModel(() => ({}) as Record<string, number>);
  const add = (book: Record<string, number>, row: string | null, cents: number) =>
    (book[`${row}`] = (book[`${row}`] ?? 0) + cents);
  for (const buyer of all) {
    const rows = buyer.channels.length > 0 ? buyer.channels : ['unattributed'];
    for (const cents of amountsOf(buyer)) {
      add(books.last_non_direct, rows.findLast(Boolean) ?? null, cents);
      add(books.first_touch, rows[0] ?? null, cents);
      for (let cent = 0; cent < Math.abs(cents); cent++)
        add(books.linear, rows[cent % rows.length] ?? null, Math.sign(cents));
    }
  }
  return books;
}

/** Everything that can be told of one buyer, apart from what the provider tells. */
function deliveriesOf(site: TestSite, shop: StripeShop | PayPalShop, buyer: Buyer, index: number) {
  const { channels, foundBy, subscribes, cents, refunds, ids } = buyer;
  const [visitor_id, email] = [`visitor-${index}`, `buyer-${index}@example.com`];
  const payer = { visitor: visitor_id, email: undefined, 'other device': `laptop-${index}` }[foundBy];
  const order = { amount: cents, at: daysAgo(10), visitor: payer, email, subscribes };
  const custom = `footfall_order_id=order-${index}${payer ? `&footfall_visitor_id=${payer}` : ''}`;
  const sale = shop.provider === 'paypal' ? shop.sell({ ...order, custom }) : shop.sell(order);
  const renewal = subscribes ? shop.sell({ amount: cents, at: daysAgo(2), renews: sale }) : undefined;
  const refundIds = refunds.map((part) => shop.refund(sale, part, daysAgo(5)).id);

  const names =
    shop.provider === 'paypal'
      ? [sale.id, `order-${index}`]
      : [sale.id, sale.charge.id, sale.session.id, ...(sale.invoice ? [sale.invoice.id] : [])];
  const [paidAs, boughtAs] = ids.map((pick) => names[pick % names.length]);
  const pay = (payment: object) => () =>
    site.server.ok('POST', 'payments', { currency: 'USD', amount: cents / 100, ...payment });
  const tell = (event: object) => async () => expect((await site.beacon(event)).status).toBe(202);
  const identify = (id: string) =>
    tell({ visitor_id: id, type: 'identify', event_name: 'identify', properties: { email } });
  return [
    ...channels.map((channel, place) => {
      const view = {
        visitor_id,
        path: channel ? `/?utm_source=${channel}` : '/',
        timestamp: iso(daysAgo(20 - place)),
      };
      return () => site.post([{ ...view, event_id: `${index}-${place}` }]);
    }),
    ...(foundBy === 'visitor' ? [] : [identify(visitor_id)]),
    ...(foundBy === 'other device' ? [identify(payer!)] : []),
    pay({ transaction_id: paidAs }),
    // A browser's figure is often off, by tax for one.
    tell({
      visitor_id: payer ?? `thanks-${index}`,
      event_name: 'purchase',
      properties: { order_id: boughtAs, revenue: cents / 100 + 1 },
    }),
    ...(renewal ? [pay({ transaction_id: renewal.invoice?.id ?? renewal.id, renewal: true })] : []),
    ...refunds.map((part, place) =>
      pay({
        transaction_id: boughtAs,
        amount: part / 100,
        refunded: true,
        refund_id: place ? refundIds[place] : undefined,
      }),
    ),
  ];
}

const cents = (amount: number) => Math.round(amount * 100);
const withoutZeros = (rows: [string, number][]) =>
  Object.fromEntries(rows.filter(([, amount]) => amount !== 0));

test.each([
  ['stripe', runs(3, 10)],
  ['paypal', runs(2, 6)],
] as const)(
  'with %s, each counts once, and the totals hold under all three models',
  async (provider, numRuns) => {
    const property = fc.asyncProperty(buyers, fc.infiniteStream(fc.noBias(fc.nat())), async (all, dice) => {
      const roll = () => dice.next().value as number;
      const [site, shop] = [await product.addSite(), fakes[provider].open()];
      await shop.connect(site);
      const own = all.flatMap((buyer, index) => deliveriesOf(site, shop, buyer, index));
      // Some webhooks are lost, and only the sync tells of those.
      const webhooks = shop.unsent
        .filter(() => roll() % 4 > 0)
        .map((event) => () => shop.deliver(site, [event]));
      const once: (() => Promise<unknown>)[] = [
        ...own,
        ...webhooks,
        () => shop.sync(site),
        () => site.settle(),
        () => site.settle(),
      ];
      const shuffled = [...once, ...once.filter(() => roll() % 3 === 0)]
        .map((deliver) => ({ deliver, place: roll() }))
        .sort((a, b) => a.place - b.place);
      for (const { deliver } of shuffled) await deliver();
      await site.settle();

      const range = lately();
      const amounts = all.flatMap(amountsOf);
      const total = amounts.reduce((sum, amount) => sum + amount);
      const { payments } = await site.stats('payments', { ...range, limit: 100 });
      expect(payments.map((row: any) => cents(row.amount)).sort()).toEqual(amounts.toSorted());
      expect(cents((await site.metrics(range)).revenue)).toBe(total);
      expect((await site.stats('revenue', range)).totals.paying_customers).toBe(all.length);

      const expected = expectedOf(all);
      for (const dimension of ['channel', 'channel_group', 'utm_campaign', 'utm_source', 'entry_page']) {
        const { rows, unattributed } = await site.stats('attribution', { ...range, dimension });
        for (const model of MODELS) {
          const found: [string, number][] = rows.map((row: any) => [
            `${row.value}`,
            cents(row.revenue[model]),
          ]);
          found.push(['unattributed', cents(unattributed[model])]);
          expect(found.reduce((sum, [, amount]) => sum + amount, 0)).toBe(total);
          if (dimension === 'channel')
            expect(withoutZeros(found)).toEqual(withoutZeros(Object.entries(expected[model])));
        }
      }
      const dashboard = Object.entries(await site.by('channel', 'revenue', range)).map(
        ([row, amount]): [string, number] => [row, cents(amount as number)],
      );
      expect(withoutZeros(dashboard)).toEqual(
        withoutZeros(Object.entries({ ...expected.last_non_direct, unattributed: 0 })),
      );
    });
    await fc.assert(property, { seed: 5, numRuns, endOnFailure: true });
  },
  240_000,
);
