import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { Pool } from 'pg';
import { useProduct } from '../support/fixture';
import { SiteFinder } from '../../services/compat/site-finder';
import { SitesRepository } from '../../services/sites/sites.repository';
import { chooseBackend } from '../../services/queue/backend';
import { Queues } from '../../services/queue/queues';

const product = useProduct();

test('a worker that loses Postgres as it starts fails, and leaves the process free to stop', async () => {
  const backend = chooseBackend(product.app.config, 'test');
  const hangsUp = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
  await once(hangsUp, 'listening');
  const gone = new Pool({ host: '127.0.0.1', port: (hangsUp.address() as AddressInfo).port });
  const queues = await Queues.connect({ ...backend, worker: { connection: gone as any } }, true);
  const warn = jest.spyOn(queues as any, 'warn').mockImplementation(() => {
    // A spin would otherwise hang the test, whose timeout is a timer too.
    if (warn.mock.calls.length === 100) void queues.onApplicationShutdown();
  });

  await expect(queues.work('rollup', 1, async () => {})).rejects.toThrow('Connection terminated');
  await new Promise(setImmediate);
  expect(warn.mock.calls.length).toBeLessThan(100);
  await queues.onApplicationShutdown();
  await gone.end();
  hangsUp.close();
});

test('a site that cannot be looked up just now is not called unknown', async () => {
  const site = await product.addSite({ name: 'cold.example' });
  const url = 'https://cold.example/';
  const sendAll = async () =>
    (
      await Promise.all([
        site.beacon({ url }),
        site.beacon({ url }),
        site.server.call('POST', 'events', { events: [] }),
        product.nobody.call('POST', '/api/event', { n: 'pageview', u: url, d: 'cold.example' }),
      ])
    ).map(({ status }) => status);
  const outage = new Error('Connection terminated unexpectedly');
  const spies = [
    jest.spyOn(SitesRepository.prototype, 'findMany').mockRejectedValue(outage),
    jest.spyOn(SiteFinder.prototype, 'ownerOf').mockRejectedValue(outage),
  ];
  expect(await sendAll()).toEqual([503, 503, 503, 503]);
  for (const spy of spies) spy.mockRestore();
  expect(await sendAll()).toEqual([202, 202, 202, 202]);

  const unknown = { website_id: randomUUID() };
  const answers = await Promise.all([1, 2, 3].map(() => site.beacon(unknown)));
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
});
