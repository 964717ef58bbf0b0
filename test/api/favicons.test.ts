import { Favicons } from '../../services/favicons/favicons';
import { OutboundClient, type Caps } from '../../services/outbound/outbound-client';
import { useProduct } from '../support/fixture';
import { useLoopback } from '../support/loopback';

const product = useProduct();
const serve = useLoopback();
afterEach(() => jest.restoreAllMocks());

const SHOP = 'footfall-test-shop.com';
const SVG = '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
const ICO = '\0\0\x01\0icon';

/** Turns icons on, with one loopback server in the place of the whole web. Other paths get a page. */
async function web(files: Record<string, string>, favicons = true) {
  const server = await serve(({ headers, url }, response) =>
    response.end(files[`${headers.host!.split(':')[0]}${url}`] ?? '<html><svg></svg>Not found</html>'),
  );
  class LoopbackClient extends OutboundClient {
    override get(address: string, caps: Caps) {
      const { hostname, pathname, search } = new URL(address);
      return super.get(`http://${hostname}:${server.port}${pathname}${search}`, caps);
    }
  }
  const client = new LoopbackClient({
    resolve: async () => ['127.0.0.1'],
    allows: (to) => to === '127.0.0.1',
  });
  const icons = new Favicons({ ...product.app.config, favicons }, client);
  jest.spyOn(product.app.nest.get(Favicons), 'of').mockImplementation((site) => icons.of(site));
  return server;
}

async function iconOf(name: string, isDemo = false) {
  const { id } = await product.owner.ok('POST', 'projects', { name });
  await product.app.sql('UPDATE projects SET is_demo = $2 WHERE public_id = $1', [id, isDemo]);
  return () => product.owner.call('GET', `projects/${id}/favicon`);
}

test('serves the declared icon so that it cannot run script, and fetches it once', async () => {
  const server = await web({
    [`${SHOP}/`]: `<!-- <link rel=icon href=/old.png> --><link rel="stylesheet" href="/a.css">
      <link rel=icon href="data:,"><LINK href='art/i.svg?a=1&amp;b=2' REL="Shortcut Icon"/>`,
    [`${SHOP}/art/i.svg?a=1&b=2`]: SVG,
  });
  const ask = await iconOf(SHOP);
  const [{ status, headers, body }] = await Promise.all([ask(), ask()]);
  expect([status, headers.get('content-type'), body]).toEqual([200, 'image/svg+xml', SVG]);
  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none';.* sandbox$/);
  expect(headers.get('x-content-type-options')).toBe('nosniff');
  await ask();
  expect(server.requests).toEqual([`${SHOP}/`, `${SHOP}/art/i.svg?a=1&b=2`]);
});

test('passes over pages and huge files, down to favicon.ico under www', async () => {
  await web({
    [`b.${SHOP}/`]: '<link rel=icon href=/huge.ico>',
    [`b.${SHOP}/huge.ico`]: ICO + 'x'.repeat(300_000),
    [`www.b.${SHOP}/favicon.ico`]: ICO,
  });
  const { headers, body } = await (await iconOf(`b.${SHOP}`))();
  expect([headers.get('content-type'), body]).toEqual(['image/x-icon', ICO]);
});

test('remembers a miss', async () => {
  const server = await web({});
  const ask = await iconOf(`c.${SHOP}`);
  expect((await ask()).status).toBe(204);
  expect(server.requests.splice(0)).toContain(`c.${SHOP}/favicon.ico`);
  expect((await ask()).status).toBe(204);
  expect(server.requests).toEqual([]);
});

test('asks nothing for reserved names and demo sites, or when turned off', async () => {
  const on = await web({});
  for (const name of ['example.com', 'a.example.org', 'shop.example', 'shop.test', 'wiki.internal'])
    expect((await (await iconOf(name))()).status).toBe(204);
  expect((await (await iconOf(`demo.${SHOP}`, true))()).status).toBe(204);
  const off = await web({}, false);
  expect((await (await iconOf(`d.${SHOP}`))()).status).toBe(204);
  expect([on.connections, off.connections]).toEqual([0, 0]);
});
