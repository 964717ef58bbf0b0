import { Reflector } from '@nestjs/core';
import { AccessGuard } from '../../services/access/access.guard';
import { Caller, signUp, TestSite } from '../support/client';
import { useProduct } from '../support/fixture';

const product = useProduct();

const PUBLIC = [
  'GET /api/v1/auth/session',
  'POST /api/v1/auth/sign-up',
  'POST /api/v1/auth/sign-in',
  'POST /api/v1/auth/sign-out',
  'POST /api/v1/collect',
  'GET /health/ready',
];

async function routes() {
  const { paths } = await product.nobody.ok('GET', 'openapi.json');
  return Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
}

async function statusOf(caller: Caller, route: string, site: TestSite, goalId: string) {
  const [method, template] = route.split(' ') as [string, string];
  const path = template.replace('{projectId}', site.id).replace('{goalId}', goalId);
  return (await caller.call(method, path, ['POST', 'PATCH'].includes(method) ? {} : undefined)).status;
}

test('every published route is closed but the declared few, and a site is closed to strangers and their keys', async () => {
  const site = await product.addSite();
  const { id: goalId } = await site.goal('Signed up', 'event_name', 'is', 'signup');
  const stranger = await TestSite.add(await signUp(product.app.url));
  const all = await routes();
  expect(all).toEqual(expect.arrayContaining(PUBLIC));
  expect(all.length).toBeGreaterThan(20);

  for (const route of all.filter((each) => !PUBLIC.includes(each))) {
    expect([route, await statusOf(product.nobody, route, site, goalId)]).toEqual([route, 401]);
    if (!route.includes('{projectId}')) continue;
    const takesKey = /stats|events|pipeline/.test(route);
    expect([route, await statusOf(stranger.owner, route, site, goalId)]).toEqual([route, 404]);
    expect([route, await statusOf(stranger.server, route, site, goalId)]).toEqual([
      route,
      takesKey ? 404 : 401,
    ]);
    if (!takesKey) expect([route, await statusOf(site.server, route, site, goalId)]).toEqual([route, 401]);
  }
  expect((await stranger.owner.call('DELETE', `${stranger.root}/goals/${goalId}`)).status).toBe(404);
  expect((await stranger.owner.ok('GET', 'projects')).projects.map(({ id }: any) => id)).toEqual([
    stranger.id,
  ]);
  expect((await site.owner.ok('GET', `${site.root}/goals`)).goals).toHaveLength(1);
});

test('a route that declares no rule is closed', async () => {
  const guard = new AccessGuard(new Reflector(), undefined!, undefined!, undefined!);
  const context: any = {
    getHandler: () => function undeclared() {},
    getClass: () => class Undeclared {},
    switchToHttp: () => ({ getRequest: () => ({}) }),
  };
  expect(await guard.canActivate(context)).toBe(false);
});

test('a write from a foreign origin is refused', async () => {
  const add = (origin: string) =>
    product.owner.with({ origin }).call('POST', 'projects', { name: 'example.com' });
  expect((await add('https://elsewhere.example')).body).toMatchObject({
    status: 403,
    errors: [{ field: 'Origin' }],
  });
  expect((await add('null')).status).toBe(403);
  expect((await add('http://127.0.0.1:1')).status).toBe(403);
  expect((await add(product.app.url)).status).toBe(201);
  const foreign = product.nobody.with({ origin: 'https://elsewhere.example' });
  expect((await foreign.call('POST', 'auth/sign-in', { email: 'a@example.com', password: 'x' })).status).toBe(
    403,
  );
});

test('a key does only what its scopes allow', async () => {
  const site = await product.addSite();
  const keyed = async (scope: string) => {
    const { key } = await site.owner.ok('POST', `${site.root}/api-keys`, { scopes: [scope] });
    const caller = product.nobody.with({ authorization: `Bearer ${key}` });
    const answers = [
      await caller.call('GET', site.statsPath('summary')),
      await caller.call('POST', 'events', { events: [] }),
    ];
    return answers.map(({ status }) => status);
  };
  expect(await keyed('read')).toEqual([200, 403]);
  expect(await keyed('write')).toEqual([403, 202]);
});

test('a key reads 60 times a minute, and goes on writing', async () => {
  const site = await product.addSite();
  const reads = await Promise.all(
    Array.from({ length: 61 }, () => site.server.call('GET', `${site.root}/stats/live`)),
  );
  expect(reads.filter(({ status }) => status === 200)).toHaveLength(60);
  expect(reads.filter(({ status }) => status === 429)).toHaveLength(1);
  expect((await site.post([{}])).accepted).toBe(1);
});

test('the OpenAPI document describes bodies, parameters, answers and errors', async () => {
  const { paths } = await product.nobody.ok('GET', 'openapi.json');
  const breakdown = paths['/api/v1/projects/{projectId}/stats/breakdown'].get;
  const required = breakdown.parameters.filter((each: any) => each.required).map((each: any) => each.name);
  expect(required.sort()).toEqual(['dimension', 'from', 'projectId', 'to']);
  expect(breakdown.responses[200].content['application/json'].schema.properties).toHaveProperty('total_rows');
  expect(breakdown.responses.default).toBeDefined();
  const { schema } = paths['/api/v1/events'].post.requestBody.content['application/json'];
  expect(schema.properties.events.items.required).toEqual(['event_name', 'url']);
  const payment = paths['/api/v1/payments'].post.requestBody.content['application/json'].schema;
  expect(payment.required).toEqual(['amount', 'currency', 'transaction_id']);
});

test.each([
  ['GET', '/api/v1/nothing', 404],
  ['POST', '/api/v1/nothing', 404],
  ['GET', '/api/v1/projects/not-an-id', 404],
  ['GET', '/api/v1/projects/%E0%A4%A', 400],
  ['GET', '/assets/nothing.js', 404],
])('%s %s is a problem with status %i', async (method, path, status) => {
  const answer = await product.owner.call(method, path);
  expect(answer.headers.get('content-type')).toContain('application/problem+json');
  expect(answer.body.status).toBe(status);
});
