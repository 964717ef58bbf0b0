// Every name resolves through the test's own resolver, and every address is one of its loopback servers.
import { useLoopback } from '../../test/support/loopback';
import { OutboundClient } from './outbound-client';
import { isPublicAddress } from './public-addresses';

const serve = useLoopback();
const CAPS = { timeoutMs: 20_000, maxBytes: 1000 };
const resolve = async (name: string) => (name === 'site.test' ? ['127.0.0.1'] : []);
const open = new OutboundClient({ resolve, allows: (address) => address === '127.0.0.1' });
const faultOf = (answer: Promise<unknown>) => answer.then(() => 'none').catch((error) => error.fault);

test('follows redirects, and tells where it ended', async () => {
  const { port } = await serve(({ url }, response) =>
    url === '/' ? response.writeHead(302, { location: '/next' }).end('moved') : response.end('hello'),
  );
  const { url, status, body } = await open.get(`http://site.test:${port}/`, CAPS);
  expect([url.pathname, status, String(body)]).toEqual(['/next', 200, 'hello']);
});

test.each(['site.test', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
  'the real policy opens no connection to %s',
  async (host) => {
    const server = await serve((_, response) => response.end());
    const client = new OutboundClient({ resolve, allows: isPublicAddress });
    for (const scheme of ['http', 'https'])
      expect(await faultOf(client.get(`${scheme}://${host}:${server.port}/`, CAPS))).toBe('refused');
    expect(server.connections).toBe(0);
  },
);

test.each(['site.test', '127.0.0.1'])('a redirect to %s is checked again', async (host) => {
  const inner = await serve((_, response) => response.end());
  const outer = await serve((_, response) =>
    response.writeHead(307, { location: `http://${host}:${inner.port}/` }).end(),
  );
  const client = new OutboundClient({ resolve, allows: () => outer.requests.length === 0 });
  expect(await faultOf(client.get(`http://site.test:${outer.port}/`, CAPS))).toBe('refused');
  expect([outer.requests.length, inner.connections]).toEqual([1, 0]);
});

test('refuses other schemes and credentials, and names an unknown host', async () => {
  const server = await serve((_, response) => response.end());
  for (const address of [
    `ftp://site.test:${server.port}`,
    `http://a:b@site.test:${server.port}`,
    'no address',
  ])
    expect(await faultOf(open.get(address, CAPS))).toBe('refused');
  await expect(open.get(`http://other.test:${server.port}`, CAPS)).rejects.toThrow(
    'other.test was not found.',
  );
  expect(server.connections).toBe(0);
});

test('caps redirects and size', async () => {
  const loop = await serve((_, response) => response.writeHead(301, { location: '/' }).end());
  expect(await faultOf(open.get(`http://site.test:${loop.port}/`, CAPS))).toBe('too-many-redirects');
  expect(loop.requests).toHaveLength(5);

  const endless = await serve((_, response) => response.write('x'.repeat(1001)));
  const address = `http://site.test:${endless.port}/`;
  expect(await faultOf(open.get(address, CAPS))).toBe('too-large');
  expect((await open.get(address, { ...CAPS, truncate: true })).body).toHaveLength(1000);
});

test('gives up on a look-up, an answer or a body that never ends', async () => {
  const caps = { ...CAPS, timeoutMs: 100 };
  const { port } = await serve(({ url }, response) => url === '/body' && response.write('x'));
  const stuck = new OutboundClient({ resolve: () => new Promise(() => {}), allows: () => false });
  expect(await faultOf(stuck.get(`http://site.test:${port}/`, caps))).toBe('too-slow');
  expect(await faultOf(open.get(`http://site.test:${port}/`, caps))).toBe('too-slow');
  expect(await faultOf(open.get(`http://site.test:${port}/body`, caps))).toBe('too-slow');
});
