/** A busy site is counted on a thread of its own. Neither that nor the thread's death may change a figure. */
import { Logger } from '@nestjs/common';
import { Database } from '../../services/database/database';
import { BUSY_VISITORS, BusyRefresh } from '../../services/rollup/busy-refresh';
import { Refresh } from '../../services/rollup/refresh';
import { SitesRepository } from '../../services/sites/sites.repository';
import { until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();
afterEach(async () => {
  jest.restoreAllMocks();
  await (refresher() as any).end();
  Object.assign(refresher(), { mayStart: true });
});

const refresher = () => product.app.nest.get(BusyRefresh);
const thread = () => (refresher() as any).thread;
const stored = async ({ id }: TestSite) => (await product.app.nest.get(SitesRepository).find(id))!;
const crowd = (name: string) =>
  Array.from({ length: BUSY_VISITORS }, (_, index) => ({ visitor_id: `${name}${index}` }));

async function busySite() {
  const site = await product.addSite({ timezone: 'UTC' });
  await site.send(...crowd('first'));
  await site.send(...crowd('early'));
  await until(
    () => thread()?.isReady,
    () => 'The thread has not started',
  );
  await site.send(...crowd('late'));
  return site;
}

test('a lone large batch starts no thread', async () => {
  await (await product.addSite({ timezone: 'UTC' })).send(...crowd('only'));
  expect(thread()).toBeUndefined();
});

test('a busy site is counted on the thread, and a quiet one is not', async () => {
  const [quiet, busy] = [await product.addSite({ timezone: 'UTC' }), await busySite()];
  const here = jest.spyOn(Refresh.prototype, 'refresh');
  await busy.send({ visitor_id: 'late0', path: '/again' }, { visitor_id: 'buyer' });
  await busy.pay({ amount: 12, transaction_id: 'one', footfall_visitor_id: 'buyer' });
  await quiet.send({});

  expect(new Set(here.mock.calls.map(([site]) => site.publicId))).toEqual(new Set([quiet.id]));
  expect(await busy.metrics()).toMatchObject({
    visitors: 3 * BUSY_VISITORS + 1,
    pageviews: 3 * BUSY_VISITORS + 2,
    revenue: 12,
  });
});

test('a failure on the thread reaches the job with its cause', async () => {
  const site = await stored(await busySite());
  await product.app.sql('ALTER TABLE stale_quarters RENAME TO elsewhere');
  try {
    await expect(refresher().refresh(site)).rejects.toThrow('relation "stale_quarters" does not exist');
  } finally {
    await product.app.sql('ALTER TABLE elsewhere RENAME TO stale_quarters');
  }
});

/** Calls `act` while the thread waits in the middle of counting one more visitor. */
async function whileBlocked(site: TestSite, act: (answer: Promise<unknown>) => Promise<void>) {
  const waiting = () =>
    product.app.sql(`SELECT FROM pg_locks WHERE relation = 'visits'::regclass AND NOT granted
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`);
  const asked = jest.spyOn(refresher() as any, 'apart');
  await product.app.nest.get(Database).transaction(async (tx) => {
    await tx.query('LOCK TABLE visits IN SHARE MODE');
    await site.post([{ visitor_id: 'last' }]);
    await until(async () => (await waiting()).length, waiting);
    await act(asked.mock.results.at(-1)!.value);
  });
  await site.settle();
}

test('when the thread dies in the middle of a pass, the pass fails and the next one counts everything', async () => {
  const site = await busySite();
  await whileBlocked(site, async (answer) => {
    await thread().worker.terminate();
    await expect(answer).rejects.toThrow('The counting thread ended');
  });
  expect((await site.metrics()).visitors).toBe(3 * BUSY_VISITORS + 1);
});

test('a shutdown does not wait for the thread, and its work is not lost', async () => {
  const site = await busySite();
  await whileBlocked(site, async (answer) => {
    await refresher().onApplicationShutdown();
    await expect(answer).resolves.toMatchObject({ marksLeft: true });
  });
  expect((await site.metrics()).visitors).toBe(3 * BUSY_VISITORS + 1);
});

test('code that was replaced on disk starts no thread, and the site is still counted', async () => {
  const warned = jest.spyOn(Logger.prototype, 'warn').mockImplementation(() => {});
  jest.replaceProperty(refresher() as any, 'builtAt', 0);
  const site = await product.addSite({ timezone: 'UTC' });
  for (const name of ['a', 'b', 'c']) await site.send(...crowd(name));

  expect(thread()).toBeUndefined();
  expect(warned.mock.calls).toEqual([[expect.stringContaining('Footfall was upgraded while it ran')]]);
  expect((await site.metrics()).visitors).toBe(3 * BUSY_VISITORS);
});
