import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { TrackingPasses } from '../../services/ingest/tracking-passes';
import { SitesRepository } from '../../services/sites/sites.repository';
import { adviceOn } from '../../services/test-tools/cures';
import { testEvents } from '../../services/test-tools/test-events';
import { aroundNow, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
const DAY = 86_400_000;
const lately = { ...aroundNow(), from: new Date(Date.now() - 9 * DAY).toISOString().slice(0, 10) };
const testData = (site: TestSite, method: string, body?: object) =>
  product.owner.call(method, `${site.root}/test-data`, body);

describe('generated events', () => {
  const order = { domain: 'example.com', now: Date.UTC(2026, 5, 10) };

  test('are exactly as many as asked, by the stated visitors, within the days', () => {
    const cases = fc.record({
      events: fc.integer({ min: 1, max: 600 }),
      days: fc.integer({ min: 1, max: 365 }),
      seed: fc.nat(),
    });
    fc.assert(
      fc.property(cases, ({ events, days, seed }) => {
        const made = testEvents({ ...order, events, days, seed });
        expect(new Set(made.map((each) => each.event_id)).size).toBe(events);
        const visitors = Math.min(events, Math.max(Math.floor(events / 3), 10));
        expect(new Set(made.map((each) => each.visitor_id)).size).toBe(visitors);
        expect(
          made.filter(({ timestamp }) => timestamp! > order.now || timestamp! < order.now - days * DAY),
        ).toEqual([]);
      }),
      { seed: 8, numRuns: 60 },
    );
  });

  test('are about a tenth conversions and three tenths tagged', () => {
    const made = testEvents({ ...order, events: 10_000, days: 7, seed: 1 });
    expect(made.filter((each) => each.event_name === 'conversion').length / 10_000).toBeCloseTo(0.1, 1);
    expect(made.filter((each) => each.url.includes('utm_')).length / 10_000).toBeCloseTo(0.3, 1);
  });

  test('reach the reports, and can be removed alone', async () => {
    const site = await product.addSite();
    await site.send({ timestamp: new Date().toISOString(), path: '/real' });
    const before = await site.metrics(lately);

    expect((await testData(site, 'POST', { events: 1500, days: 7 })).body).toEqual({
      events: 1500,
      visitors: 500,
    });
    await site.settle();
    expect(await site.metrics(lately)).toMatchObject({ events_count: 1501, visitors: 501 });
    expect((await testData(site, 'GET')).body).toEqual({ events: 1500, visitors: 500 });

    expect((await testData(site, 'DELETE')).body).toEqual({ events: 1500, visitors: 500 });
    await site.settle();
    expect(await site.metrics(lately)).toEqual(before);
    const filters = [{ dimension: 'page', operator: 'is_not', values: ['/none'] }];
    expect(await site.by('page', 'pageviews', { ...lately, filters })).toEqual({ '/real': 1 });
  });

  test.each([
    [{ events: 10_001 }, 'events must be at most 10000.'],
    [{ events: 0 }, 'events must be at least 1.'],
    [{ days: 366 }, 'days must be at most 365.'],
  ])('%j is refused', async (body, detail) => {
    expect((await testData(await product.addSite(), 'POST', body)).body).toMatchObject({
      status: 400,
      detail,
    });
  });
});

test("a pass lets the app's host, and no other, send test events for an hour", async () => {
  const site = await product.addSite();
  const url = `${product.app.url}/tracking-test`;
  const { website_id } = await product.owner.ok('POST', `${site.root}/tracking-pass`, {});
  const stored = (await product.app.nest.get(SitesRepository).find(site.id))!;
  const expired = product.app.nest.get(TrackingPasses).issue(stored, new URL(url).hostname, Date.now() - 1);
  const other = await product.addSite();

  expect((await site.beacon({ url, website_id })).status).toBe(202);
  for (const refused of [
    { url },
    { url, website_id: expired },
    { url, website_id: website_id.replace(site.id, other.id) },
    { url: 'https://elsewhere.test/', website_id },
  ])
    expect((await site.beacon(refused)).status).toBe(403);
  await site.settle();
  expect((await testData(site, 'GET')).body).toEqual({ events: 1, visitors: 1 });
});

test('the diagnosis gives the reason and the cure of all that did not count', async () => {
  const site = await product.addSite();
  await site.beacon({ url: 'https://staging.test/' });
  await site.beacon({ url: 'https://staging.test/2' });
  await site.beacon({ url: 'http://localhost:8080/' });
  await site.beacon({ properties: { revenue: '9.99' } });
  await site.beacon({}, { 'user-agent': 'Googlebot/2.1' });
  await site.post([{ url: '/relative' }]);
  await site.server.call('POST', 'payments', { amount: 5, currency: 'USD' });
  await site.settle();

  const { findings } = await product.owner.ok('GET', `${site.root}/diagnosis`);
  expect(
    findings.map((each: any) => `${each.count} ${each.outcome} ${each.reason} ${each.detail}`).sort(),
  ).toEqual([
    '1 dropped bot null',
    '1 refused invalid properties.revenue must be a number, not a string.',
    '1 refused invalid transaction_id is required.',
    '1 refused invalid url must be a full http or https URL.',
    '1 refused localhost localhost',
    '2 refused foreign_host staging.test',
  ]);
  expect(findings.find((each: any) => each.reason === 'foreign_host').cure).toContain('Additional domains');
  expect((await product.owner.ok('GET', `${(await product.addSite()).root}/diagnosis`)).findings).toEqual([]);
});

test('an event that a spam rule dropped has a cure too', () => {
  expect(adviceOn('spam')).toEqual({
    title: 'Matched a spam rule',
    cure: expect.stringContaining('remove the rule'),
  });
});

test('a flood of faulty beacons with unknown ids does not ask Postgres for each', async () => {
  const site = await product.addSite();
  const ids: string[] = Array.from({ length: 150 }, () => randomUUID());
  const find = jest.spyOn(product.app.nest.get(SitesRepository), 'findMany');
  const answers = await Promise.all(ids.map((website_id) => site.beacon({ website_id, url: 'nowhere' })));
  const asked = find.mock.calls.flat(2).filter((id) => ids.includes(id));
  find.mockRestore();
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([400]));
  expect(asked.length).toBeGreaterThan(0);
  // Two minutes' allowance, as the flood may span the end of one.
  expect(asked.length).toBeLessThanOrEqual(120);
});
