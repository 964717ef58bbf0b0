import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Reflector } from '@nestjs/core';
import { AccessGuard } from '../../services/app/access.guard';
import { PERMISSION_IDS, ROLE_PERMISSIONS, ROLES, type Permission } from '../../shared/permissions';
import { signUp, TestSite, THE_DAY, type Caller } from '../support/client';
import { useProduct } from '../support/fixture';
import { probe, watchGuard } from '../support/route-probe';
import { addMember } from '../support/team';
import type { Expected, RouteRules } from './route-rules/rule';

const product = useProduct();

const RULES_FOLDER = join(__dirname, 'route-rules');
const DECLARED = readdirSync(RULES_FOLDER)
  .filter((file) => file !== 'rule.ts')
  .flatMap((file) =>
    Object.entries(jest.requireActual<{ default: RouteRules }>(join(RULES_FOLDER, file)).default),
  );
const RULES = new Map(DECLARED);

/** The queue console's routes are its library's, and all fall under the rule of its page. */
const CONSOLE = '/admin/queues';
const isConsole = (route: string) => route.split(' ')[1]!.startsWith(CONSOLE);
const ruleOf = (route: string) => RULES.get(isConsole(route) ? `GET ${CONSOLE}` : route);

/** Fastify answers HEAD with the GET route's own handler and hooks. */
function servedRoutes() {
  const all = new Set(product.app.routes);
  return [...all].filter((route) => !(route.startsWith('HEAD ') && all.has(route.replace('HEAD', 'GET'))));
}

/** Reads whose handler asks for one more permission than the guard. */
const SECOND_PERMISSION: Record<string, Permission> = {
  'GET /api/v1/projects/:projectId/export/archive': 'manage_settings',
};

interface Who {
  name: string;
  headers: Record<string, string>;
  isSignedIn?: boolean;
  isOperator?: boolean;
  isOwner?: boolean;
  /** For a member of the site. */
  holds?: readonly Permission[];
  key?: { scopes: string[]; isOfSite: boolean };
  publicToken?: string;
}

/** What the permission table says: `true`, or the status of the refusal. */
function verdict(rule: Expected, who: Who): true | number {
  switch (rule) {
    case 'public':
      return true;
    case 'public-link':
      return who.publicToken ? true : 404;
    case 'signed-in':
      return who.isSignedIn || 401;
    case 'operator':
      return who.isOperator || (who.isSignedIn ? 403 : 401);
    case 'write-key':
      return who.key ? who.key.scopes.includes('write') || 403 : 401;
  }
  const [needed, takesKey] = rule.split(' or ');
  if (who.key && takesKey) return who.key.scopes.includes('read') ? who.key.isOfSite || 404 : 403;
  if (!who.isSignedIn) return 401;
  if (!who.holds) return 404;
  if (needed === 'owner') return who.isOwner || 403;
  return needed === 'any-member' || who.holds.includes(needed as Permission) || 403;
}

async function people(site: TestSite, stranger: Caller): Promise<Who[]> {
  const person = (name: string, { headers }: Caller, more: Partial<Who> = {}) => ({
    name,
    headers,
    isSignedIn: true,
    ...more,
  });
  const operator = await signUp(product.app.url);
  const { user } = await operator.ok('GET', 'auth/session');
  await product.app.sql('UPDATE users SET is_operator = true WHERE id = $1', [user.id]);
  const { url } = await site.owner.ok('PATCH', `${site.root}/public-dashboard`, {
    enabled: true,
    show_revenue: true,
  });
  const publicToken = url.split('/').pop();
  return Promise.all([
    { name: 'nobody', headers: {} },
    { name: 'a public token', headers: { authorization: `Bearer ${publicToken}` }, publicToken },
    person('a stranger', stranger),
    person('an operator', operator, { isOperator: true }),
    ...ROLES.map(async (role) =>
      person(role, role === 'owner' ? site.owner : await addMember(product.app, site, role), {
        holds: ROLE_PERMISSIONS[role],
        isOwner: role === 'owner',
      }),
    ),
    ...PERMISSION_IDS.map(async (only) =>
      person(`only ${only}`, await addMember(product.app, site, 'admin', [only]), { holds: [only] }),
    ),
  ]);
}

async function keyHolder(name: string, of: TestSite, scopes: string[], isOfSite: boolean): Promise<Who> {
  const { key } = await of.owner.ok('POST', `${of.root}/api-keys`, { scopes });
  return { name, headers: { authorization: `Bearer ${key}` }, key: { scopes, isOfSite } };
}

/** What is wrong with the route's answer to that caller, if anything. */
async function faultOf(route: string, rule: Expected, who: Who, site: TestSite, isGuarded: boolean) {
  const [method, template] = route.split(' ') as [string, string];
  const expected = verdict(rule, who);
  // Nothing would stop these short of pausing or emptying a queue.
  if (!isGuarded && expected === true && method !== 'GET') return [];

  // Without the public token, a caller tries what they do have in its place.
  const token = who.publicToken ?? who.headers.authorization?.split(' ')[1] ?? site.id;
  const known: Record<string, string> = {
    ':projectId': site.id,
    ...(rule === 'public-link' && { ':token': token }),
  };
  const path = template.replace(/:\w+|\*/g, (name) => known[name] ?? randomUUID());
  const { status, passedGuard } = await probe(
    method,
    `${product.app.url}${path}?${new URLSearchParams(THE_DAY)}`,
    who.headers,
  );

  const isAdmitted = isGuarded ? passedGuard : ![401, 403].includes(status);
  const lacksSecond = route in SECOND_PERMISSION && !who.holds?.includes(SECOND_PERMISSION[route]!);
  // A public route may check a secret of its own, such as a signature.
  const isServed = lacksSecond
    ? status === 403
    : status !== 500 && (rule === 'public' || ![401, 403].includes(status));
  const isRight = expected === true ? isAdmitted && isServed : !isAdmitted && status === expected;
  if (isRight) return [];
  return [
    `${route} (${rule}) as ${who.name}: ${isAdmitted ? 'admitted' : 'refused'} with ${status}, expected ${expected === true ? 'access' : expected}`,
  ];
}

test('every route of the running app has one declared rule, and every rule a route', () => {
  const routes = servedRoutes();
  expect(routes.filter((route) => !ruleOf(route))).toEqual([]);
  expect([...RULES.keys()].filter((route) => !routes.includes(route))).toEqual([]);
  expect(DECLARED.filter(([route, rule]) => RULES.get(route) !== rule)).toEqual([]);
});

test('every route admits and refuses each kind of caller as the permission table says', async () => {
  const site = await product.addSite();
  const elsewhere = await TestSite.add(await signUp(product.app.url));
  const everyone = await people(site, elsewhere.owner);
  const keys = () =>
    Promise.all([
      keyHolder('a read key', site, ['read'], true),
      keyHolder('a write key', site, ['write'], true),
      keyHolder("another site's key", elsewhere, ['read', 'write'], false),
    ]);
  // Nest's guard does not stand before these.
  const isOutsideNest = (route: string) =>
    isConsole(route) ||
    route === 'POST /api/v1/collect' ||
    /^GET \/(\*|(site-)?assets\/|js\/|\w+\.js|api\/v1\/openapi)/.test(route);

  const faults: string[] = [];
  const guard = watchGuard();
  try {
    let holders = await keys();
    let reads = 0;
    for (const route of servedRoutes()) {
      const rule = ruleOf(route);
      if (!rule) continue;
      // A key may read only so often.
      if (rule.endsWith('read key') && ++reads % 40 === 0) holders = await keys();
      const tries = [...everyone, ...holders].map((who) =>
        faultOf(route, rule, who, site, !isOutsideNest(route)),
      );
      faults.push(...(await Promise.all(tries)).flat());
    }
  } finally {
    guard.mockRestore();
  }
  expect(faults).toEqual([]);
}, 300_000);

test("one site's things cannot be reached through another site", async () => {
  const site = await product.addSite();
  const stranger = await TestSite.add(await signUp(product.app.url));
  const add = async (kind: string, body: object) => site.owner.ok('POST', `${site.root}/${kind}`, body);
  const things = [
    `goals/${(await site.goal('Signed up', 'event_name', 'is', 'signup')).id}`,
    `notes/${(await add('notes', { date: THE_DAY.from, text: 'Launch' })).id}`,
    `segments/${(await add('segments', { name: 'Phones', filters: [{ dimension: 'device', operator: 'is', values: ['mobile'] }] })).id}`,
    `api-keys/${(await add('api-keys', { scopes: ['read'] })).id}`,
    `exclusions/${(await add('exclusions', { exclusion_type: 'path', value: '/admin/*' })).id}`,
    `alerts/${(await add('alerts', { name: 'Sales', condition: { kind: 'payment' } })).id}`,
    `invitations/${(await add('invitations', { email: 'new@example.com', role: 'viewer' })).invitations[0].id}`,
    `members/${(await addMember(product.app, site, 'viewer')).id}`,
  ];
  for (const thing of things) {
    expect([thing, (await stranger.owner.call('DELETE', `${stranger.root}/${thing}`)).status]).toEqual([
      thing,
      404,
    ]);
    expect([thing, (await site.owner.call('DELETE', `${site.root}/${thing}`)).status]).toEqual([thing, 204]);
  }
  expect((await stranger.owner.ok('GET', 'projects')).projects.map(({ id }: any) => id)).toEqual([
    stranger.id,
  ]);
});

test('erasing a person, which tells what was held on them, also takes export_data', async () => {
  const site = await product.addSite();
  const statusWith = async (...permissions: Permission[]) => {
    const member = await addMember(product.app, site, 'editor', ['view_analytics', ...permissions]);
    return (await member.call('POST', `${site.root}/privacy/erase`, { visitor_id: 'a' })).status;
  };
  expect(await statusWith('manage_websites')).toBe(403);
  expect(await statusWith('manage_websites', 'export_data')).toBe(200);
});

test('a route that declares no rule is closed', async () => {
  const guard = new AccessGuard(new Reflector(), undefined!, undefined!, undefined!, undefined!, undefined!);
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
