import fc from 'fast-check';
import { packItems, unpackItems } from './packed-items';

const viaJson = (value) => JSON.parse(JSON.stringify(value));

test('any items come out of a job as they went in, malformed ones too', () => {
  const value = fc.oneof(fc.constantFrom('', 'a', '0', 0, false, null), fc.jsonValue({ maxDepth: 2 }));
  const fields = ['event_id', 'at', 'url', 'referrer', 'from_browser', 'properties', 'import_id', 'known'];
  const event = fc.record(
    {
      type: fc.constantFrom('event', 'engagement', 'identify'),
      ...Object.fromEntries(fields.map((field) => [field, value])),
    },
    { requiredKeys: ['type'] },
  );
  const payment = fc.record({ type: fc.constant('payment'), transaction_id: value, amount: value });
  fc.assert(
    fc.property(fc.array(fc.oneof(event, payment, value), { maxLength: 60, size: 'max' }), (items: any) => {
      expect(viaJson(unpackItems(viaJson(packItems(items))))).toEqual(viaJson(items));
    }),
    { seed: 1 },
  );
});

test('a packed job holds each value once, where a search finds it', () => {
  const items: any = Array.from({ length: 50 }, (_, at) => ({ type: 'event', at, visitor_id: 'zoë-1' }));
  expect(JSON.stringify(packItems(items)).match(/zoë-1/g)).toHaveLength(1);
});
