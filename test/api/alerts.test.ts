import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Client } from 'pg';
import { seasonalTraffic, USUAL_VISITORS } from '../../bench/seasonal-traffic';
import { AlertsWorker } from '../../services/alerts/alerts.worker';
import { Evaluator } from '../../services/alerts/evaluator';
import { startApp, type RunningApp } from '../../services/app/start-app';
import { Database } from '../../services/database/database';
import { lock } from '../../services/database/locks';
import { PaymentIntake } from '../../services/ingest/payment-intake';
import { Mailer } from '../../services/mail/mailer';
import { Queues } from '../../services/queue/queues';
import { requestRebuild } from '../../services/rollup/rebuild';
import { SitesRepository } from '../../services/sites/sites.repository';
import { DAY, HOUR, MINUTE, QUARTER } from '../../services/time/span';
import { useAlertClock } from '../support/alert-clock';
import { IPHONE, is, until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { startReceiver } from '../support/receiver';
import { startSmtp, type Smtp } from '../support/smtp';
import { addMember } from '../support/team';

jest.setTimeout(180_000);

let smtp: Smtp;
let hook: Awaited<ReturnType<typeof startReceiver>>;
let second: RunningApp;
let email: string;

const clock = useAlertClock('2025-03-03T00:05:00Z');
afterAll(() => second?.close());
const product = useProduct(async () => {
  [smtp, hook] = await Promise.all([startSmtp(), startReceiver()]);
  return {
    smtpUrl: smtp.url,
    webhookPrivateHosts: ['127.0.0.1'],
    secretKey: 'a key that both workers share, 32+ long',
  };
});
async function startSecond() {
  second = await startApp({
    ...product.app.config,
    port: 0,
    dataDir: join(product.app.config.dataDir, 'second'),
  });
}
beforeAll(async () => {
  await startSecond();
  email = (await product.owner.ok('GET', 'auth/session')).user.email;
});
afterEach(() => product.app.sql('DELETE FROM alert_rules'));
afterAll(() => Promise.all([smtp.close(), hook.close()]));

/** A new site, and a new day on the clock, five minutes after its noon `T`. */
async function begin() {
  const T = Math.ceil(clock.now / DAY) * DAY + 12 * HOUR;
  await clock.runTo(product.app, T + 5 * MINUTE);
  const site = await product.addSite({ timezone: 'UTC' });
  return { site, T };
}

const views = (count: number, at: number, more: object = {}) =>
  Array.from({ length: count }, () => ({
    visitor_id: randomUUID(),
    timestamp: new Date(at).toISOString(),
    ...more,
  }));
/** One visitor in the middle of each quarter of an hour. */
const steady = (from: number, to: number) =>
  Array.from({ length: (to - from) / QUARTER }, (_, index) =>
    views(1, from + (index + 0.5) * QUARTER),
  ).flat();

const addRule = (site: TestSite, condition: any, more: object = {}) =>
  site.owner.ok('POST', `${site.root}/alerts`, { name: condition.kind, condition, ...more });
const rulesOf = async (site: TestSite) => (await site.owner.ok('GET', `${site.root}/alerts`)).rules;
const eventsOf = async (site: TestSite) =>
  (await site.owner.ok('GET', `${site.root}/alerts/history?limit=200`)).events.reverse();
const titles = async (site: TestSite) => (await eventsOf(site)).map((event: any) => event.title);

/** Has both processes judge the site at the same moment. */
async function evaluate(site: TestSite) {
  const stored = (await second.nest.get(SitesRepository).find(site.id))!;
  await Promise.all([product.app, second].map(({ nest }) => nest.get(Evaluator).evaluate(stored)));
}

const waitUntilNone = (site: TestSite, rows: string, ...values: unknown[]) => {
  const read = () =>
    product.app.sql(`SELECT * FROM ${rows} AND project_id = (SELECT id FROM projects WHERE public_id = $1)`, [
      site.id,
      ...values,
    ]);
  return until(async () => (await read()).length === 0, read);
};

/** Moves the clock to five minutes after `at`, and waits until the workers have made every check. */
async function checkAt(site: TestSite, at: number) {
  await clock.runTo(product.app, at + 5 * MINUTE);
  await Promise.all([evaluate(site), second.nest.get(AlertsWorker).sweep()]);
  await waitUntilNone(site, 'alert_rules WHERE due_at <= from_ms($2)', clock.now);
}

async function pay(site: TestSite, ...payments: object[]) {
  await site.pay(
    ...payments.map((payment) => ({ transaction_id: randomUUID(), timestamp: undefined, ...payment })),
  );
  await told(site);
}
async function told(site: TestSite) {
  await site.settle();
  await second.nest.get(AlertsWorker).sweep();
  await waitUntilNone(site, 'alert_sales WHERE amount IS NOT NULL');
}
async function delivered(site: TestSite) {
  await waitUntilNone(site, 'mail_outbox WHERE true');
  await waitUntilNone(site, 'deliveries WHERE due_at IS NOT NULL');
}

/** An attempt that times out on a stalled machine is made again, under the same id. */
const distinct = <Item>(items: Item[], idOf: (item: Item) => unknown) => [
  ...new Map(items.map((item) => [idOf(item), item])).values(),
];
const mailsOf = (site: TestSite, address = email, subject?: RegExp) =>
  distinct(smtp.to(address, subject), (mail) => mail.messageId).filter((mail) =>
    mail.text!.includes(site.id),
  );
const hooksOf = (site: TestSite) =>
  distinct(hook.requests, ({ body }) => body.id).filter(({ body }) => body.website.id === site.id);
const addHook = (site: TestSite) =>
  site.owner.ok('POST', `${site.root}/integrations`, {
    kind: 'webhook',
    name: 'Hook',
    url: hook.url,
    topics: ['alerts'],
  });

const FEW_VISITORS = {
  kind: 'threshold',
  metric: 'visitors',
  direction: 'below',
  value: 2,
  window_minutes: 60,
};
const MANY_VISITORS = { ...FEW_VISITORS, direction: 'above', window_minutes: 15 };

test('each kind fires once and recovers once, across restarts and with two workers', async () => {
  const { site, T } = await begin();
  const { id } = await addHook(site);
  const history = [1, 2, 3].flatMap((weeks) =>
    [-1, 0, 1, 2, 3].flatMap((hour) =>
      steady(T - weeks * 7 * DAY + hour * HOUR, T - weeks * 7 * DAY + (hour + 1) * HOUR),
    ),
  );
  await site.send(
    ...history,
    ...steady(T - HOUR, T),
    ...views(8, T - 3 * DAY, { referrer: 'https://known.example/' }),
  );
  const conditions = [
    { kind: 'threshold', metric: 'visitors', direction: 'above', value: 30, window_minutes: 15 },
    { kind: 'unusual', metric: 'visitors', direction: 'rise' },
    { kind: 'silence', minutes: 30 },
    { kind: 'referrer', visits: 8 },
    { kind: 'payment' },
  ];
  for (const condition of conditions) await addRule(site, condition, { integration_ids: [id] });
  await checkAt(site, T);
  expect(await titles(site)).toEqual([]);

  // A crowd comes, and then nobody.
  await site.send(
    ...views(40, T + 20 * MINUTE, { referrer: 'https://news.example/item' }),
    ...views(20, T + 20 * MINUTE, { referrer: 'https://known.example/' }),
  );
  await pay(site, { transaction_id: 'order-1', amount: 49, email: 'buyer@example.org' });
  await checkAt(site, T + HOUR);
  const fired = [
    'New payment: $49.00',
    'New referrer: news.example',
    'Tracking has stopped',
    'Visitors 1400% above the usual level',
    'Visitors above 30',
  ];
  expect((await titles(site)).sort()).toEqual(fired);
  expect((await rulesOf(site)).map((rule: any) => rule.firing_since !== null)).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);

  await delivered(site);
  await product.app.restart();
  await site.send(...steady(T + HOUR, T + 4 * HOUR));
  await pay(site, { transaction_id: 'order-1', amount: 49 });
  await checkAt(site, T + 4 * HOUR);
  await delivered(site);
  await product.app.restart();
  await site.send(...steady(T + 4 * HOUR, T + 5 * HOUR));
  await checkAt(site, T + 5 * HOUR);
  await delivered(site);

  const all = [
    ...fired,
    'The surge from news.example is over',
    'Tracking has resumed',
    'Visitors back at the usual level',
    'Visitors no longer above 30',
  ].sort();
  const events = await eventsOf(site);
  expect(events.map((event: any) => event.title).sort()).toEqual(all);
  const mails = mailsOf(site);
  expect(
    mails.map((mail) => mail.subject!.replace(/^\[example.com\] (Alert: |Recovered: )?/, '')).sort(),
  ).toEqual(all);
  const hooks = hooksOf(site);
  expect(hooks.map(({ body }) => body.title).sort()).toEqual(all);
  expect(hooks.filter(({ body }) => body.type === 'alert.recovered')).toHaveLength(4);
  expect(JSON.stringify([events, hooks, mails.map(({ text }) => text)])).not.toMatch(/order-1|buyer@/);

  // The preview replays the same days to the same times.
  for (const condition of conditions.slice(0, 4)) {
    const { episodes } = await site.owner.ok('POST', `${site.root}/alerts/preview`, { condition });
    const [start, end] = events.filter((event: any) => event.kind === condition.kind);
    expect(episodes[0]).toEqual({ title: start.title, fired_at: start.at, recovered_at: end.at });
  }
});

test('a threshold follows its goal, its filters and its rolling window', async () => {
  const { site, T } = await begin();
  const goal = await site.goal('Signup', 'event_name', 'is', 'signup');
  await site.goal('Demo', 'event_name', 'is', 'demo');
  const does = (event_name: string, at: number, more = {}) =>
    views(1, at, more).flatMap((view) => [view, { ...view, event_name }]);
  const phone = { user_agent: IPHONE };
  await site.send(
    ...does('signup', T - 25 * HOUR, phone),
    ...does('signup', T - 20 * HOUR, phone),
    ...does('signup', T - HOUR),
    ...does('demo', T - HOUR, phone),
  );
  const condition = {
    kind: 'threshold',
    metric: 'conversions',
    goal_id: goal.id,
    filters: [is('device', 'mobile')],
    direction: 'above',
    value: 1,
    window_minutes: 1440,
  };
  await addRule(site, condition);
  await checkAt(site, T);
  expect(await titles(site)).toEqual([]);
  await site.send(...does('signup', T + MINUTE, phone));
  await checkAt(site, T + 8 * HOUR);
  expect((await eventsOf(site)).map(({ title, at }: any) => [title, (Date.parse(at) - T) / HOUR])).toEqual([
    ['Conversions (Signup) above 1', 1],
    ['Conversions (Signup) no longer above 1', 7],
  ]);

  await site.owner.ok('DELETE', `${site.root}/goals/${goal.id}`);
  await checkAt(site, T + 9 * HOUR);
  expect((await rulesOf(site))[0].fault).toBe('The goal of this alert is turned off or deleted.');
});

test('a backlog in the queue or in the rollups is no drop', async () => {
  const { site, T } = await begin();
  await site.send(...steady(T - 2 * HOUR, T));
  await addRule(site, FEW_VISITORS);
  await addRule(site, { kind: 'silence', minutes: 30 });
  await checkAt(site, T);

  for (const [hours, table] of [
    [1, 'seen_events'],
    [2, 'visits'],
    [3, 'rollup_heads'],
  ] as const) {
    const blocker = new Client(product.app.config.databaseUrl);
    await blocker.connect();
    try {
      await blocker.query(`BEGIN; LOCK ${table} IN SHARE MODE`);
      await site.post(steady(T + (hours - 1) * HOUR, T + hours * HOUR));
      await clock.runTo(product.app, T + hours * HOUR + 5 * MINUTE);
      const stageOf = async () => {
        await evaluate(site);
        return (
          await product.app.sql(
            'SELECT pursuit FROM alert_barriers JOIN projects ON id = project_id WHERE public_id = $1',
            [site.id],
          )
        )[0].pursuit?.stage;
      };
      await until(async () => (await stageOf()) === ['queue', 'marks', 'quarters'][hours - 1], stageOf);
      expect(Date.parse((await rulesOf(site))[0].checked_at)).toBe(T + (hours - 1) * HOUR);
    } finally {
      await blocker.end();
    }
    await checkAt(site, T + hours * HOUR);
  }
  expect(await titles(site)).toEqual([]);
});

test('a rebuild is no drop', async () => {
  const { site, T } = await begin();
  await site.send(...steady(T - 2 * HOUR, T));
  const { id } = (await second.nest.get(SitesRepository).find(site.id))!;
  await second.nest.get(Database).transaction(async (tx) => {
    await lock(tx, 'rollup', id);
    await product.app.sql('DELETE FROM rollup_totals WHERE project_id = $1 AND starts_at >= from_ms($2)', [
      id,
      T - HOUR,
    ]);
    await requestRebuild(second.nest.get(Database), id, 'rollups');
    await addRule(site, FEW_VISITORS);
    await evaluate(site);
    expect((await rulesOf(site))[0].checked_at).toBeNull();
  });
  await checkAt(site, T);
  expect(await titles(site)).toEqual([]);
});

test('a site whose queue is never empty is still judged', async () => {
  const { site, T } = await begin();
  await site.send(...views(3, T - MINUTE));
  const { enrich } = second.nest.get(Queues);
  const hold = () =>
    enrich.add('batch', { site: site.id, items: [] }, { jobId: `${site.id}_${randomUUID()}`, delay: DAY });
  let job = await hold();
  try {
    await addRule(site, MANY_VISITORS);
    await until(
      async () => {
        await evaluate(site);
        const next = await hold();
        await job.remove();
        job = next;
        return (await titles(site)).length > 0;
      },
      () => rulesOf(site),
    );
    expect((await site.pipeline()).pending).toBeGreaterThan(0);
  } finally {
    await job.remove();
  }
  expect(await titles(site)).toEqual(['Visitors above 2']);
});

test('the time that Footfall was down is no drop, but a silence after it is', async () => {
  const { site, T } = await begin();
  await site.send(...steady(T - 2 * HOUR, T + QUARTER), ...steady(T + 3 * HOUR, T + 4 * HOUR));
  await addRule(site, FEW_VISITORS);
  await addRule(site, { kind: 'silence', minutes: 30 });
  await checkAt(site, T);
  await second.close();
  await product.app.restart(async () => clock.skipTo(T + 3 * HOUR)).finally(startSecond);
  const outages = () => product.app.sql('SELECT FROM outages WHERE ends_at = from_ms($1)', [T + 3 * HOUR]);
  try {
    await until(async () => (await outages()).length === 1, outages);
    await checkAt(site, T + 4 * HOUR);
    expect(await titles(site)).toEqual([]);
    await checkAt(site, T + 5 * HOUR);
    expect((await titles(site)).sort()).toEqual(['Tracking has stopped', 'Visitors below 2']);
  } finally {
    await product.app.sql('DELETE FROM outages');
  }
});

test('a verdict whose mail cannot be queued is not kept, and is made again', async () => {
  const { site, T } = await begin();
  await site.send(...views(3, T - MINUTE));
  const send = jest.spyOn(Mailer.prototype, 'send').mockRejectedValue(new Error('The test refuses mail'));
  try {
    await addRule(site, MANY_VISITORS);
    await expect(evaluate(site)).rejects.toThrow('The test refuses mail');
    expect(await titles(site)).toEqual([]);
    expect((await rulesOf(site))[0].firing_since).toBeNull();
  } finally {
    send.mockRestore();
  }
  await checkAt(site, T);
  expect(await titles(site)).toEqual(['Visitors above 2']);
});

test('a sale is told once, and backfills, refunds, small and ignored sales never', async () => {
  const { site } = await begin();
  await addRule(site, { kind: 'payment', min_amount: 10 });
  const purchase = (order_id: string, revenue: number) =>
    site.beacon({ event_name: 'purchase', visitor_id: 'v', properties: { order_id, revenue } });
  await purchase('a', 20);
  await pay(site, { transaction_id: 'a', amount: 20 }, { transaction_id: 'a', amount: 20, customer_id: 'c' });
  await pay(
    site,
    { transaction_id: 'old', amount: 30, timestamp: '2024-01-01T00:00:00Z' },
    { amount: 9.99 },
    { transaction_id: 'a', amount: 20, refunded: true },
  );
  await purchase('old', 30);
  await told(site);
  await product.app.sql('UPDATE projects SET ignore_browser_revenue = true WHERE public_id = $1', [site.id]);
  await purchase('b', 999);
  await told(site);
  await pay(site, { transaction_id: 'b', amount: 10 });
  // A provider knows the first sale under another id.
  const provided = {
    kind: 'sale' as const,
    provider: 'stripe',
    transaction_id: 'pi_1',
    aliases: ['a'],
    amount: 20,
    currency: 'USD',
    at: Date.now(),
  };
  await second.nest
    .get(PaymentIntake)
    .take((await second.nest.get(SitesRepository).find(site.id))!, [provided]);
  await told(site);
  await pay(site, { transaction_id: 'pi_1', amount: 20 });
  expect(await titles(site)).toEqual(['New payment: $20.00', 'New payment: $10.00']);
});

test('the preview of a payment rule lists the sales of 30 days that reach its minimum', async () => {
  const { site, T } = await begin();
  const sale = (amount: number, days: number) => ({
    transaction_id: randomUUID(),
    amount,
    timestamp: new Date(T - days * DAY).toISOString(),
  });
  await site.pay(sale(50, 31), sale(10, 2), sale(9.99, 1));
  const preview = await site.owner.ok('POST', `${site.root}/alerts/preview`, {
    condition: { kind: 'payment', min_amount: 10 },
  });
  expect(preview.episodes).toEqual([
    { title: 'New payment: $10.00', fired_at: new Date(T - 2 * DAY).toISOString(), recovered_at: null },
  ]);
  expect(preview.points.flatMap(({ value }: any) => value || [])).toEqual([10]);
});

test('a muted rule is judged and sends nothing, until its time is up', async () => {
  const { site, T } = await begin();
  await site.send(...views(3, T + MINUTE), ...views(3, T + 2 * HOUR + MINUTE));
  const rule = await addRule(site, MANY_VISITORS);
  const mute = `${site.root}/alerts/${rule.id}/mute`;
  expect(await site.owner.ok('PUT', mute)).toMatchObject({ is_muted: true, muted_until: null });
  expect(await site.owner.ok('DELETE', mute)).toMatchObject({ is_muted: false });
  await site.owner.ok('PUT', mute, { minutes: 30 });
  await checkAt(site, T + QUARTER);
  await checkAt(site, T + 2 * HOUR + QUARTER);
  await delivered(site);
  expect(
    (await eventsOf(site)).map(({ type, withheld, is_unread }: any) => [type, withheld, is_unread]),
  ).toEqual([
    ['fired', 'muted', false],
    ['recovered', 'muted', false],
    ['fired', null, true],
  ]);
  expect(mailsOf(site)).toHaveLength(1);
});

test('a firing rule that gets a new condition, or is deleted, tells its targets that it is closed', async () => {
  const { site, T } = await begin();
  await site.send(...views(4, T - MINUTE));
  const rule = await addRule(site, MANY_VISITORS, {
    name: 'Busy',
    integration_ids: [(await addHook(site)).id],
  });
  const path = `${site.root}/alerts/${rule.id}`;
  await checkAt(site, T);
  const renamed = await site.owner.ok('PATCH', path, { name: 'Crowd', condition: rule.condition });
  expect(renamed.firing_since).toBe(new Date(T).toISOString());
  await site.owner.ok('PATCH', path, { condition: { ...MANY_VISITORS, value: 3 } });
  await checkAt(site, T);
  await site.owner.ok('DELETE', path);
  await delivered(site);

  expect(await titles(site)).toEqual([
    'Visitors above 2',
    'Closed: Crowd',
    'Visitors above 3',
    'Closed: Crowd',
  ]);
  expect(mailsOf(site, email, /^\[example.com\] Closed: Crowd$/)).toHaveLength(2);
  const ends = hooksOf(site).filter(({ body }) => body.type === 'alert.recovered');
  expect(ends.map(({ body }) => body.data.closed).sort()).toEqual(['changed', 'deleted']);
});

test('a rule sends 20 alerts in a day, and says so in the last', async () => {
  const { site, T } = await begin();
  await site.send(...Array.from({ length: 22 }, (_, hour) => views(3, T + hour * HOUR + MINUTE)).flat());
  await addRule(site, MANY_VISITORS, { recipient_ids: [] });
  await checkAt(site, T + 22 * HOUR);
  const events = await eventsOf(site);
  expect(events.map(({ withheld }: any) => withheld)).toEqual([
    ...Array(40).fill(null),
    ...Array(4).fill('limit'),
  ]);
  expect(events.flatMap(({ text }: any, index: number) => (text.includes('limit') ? index : []))).toEqual([
    38,
  ]);
  const page = await site.owner.ok('GET', `${site.root}/alerts/history?limit=40`);
  const rest = await site.owner.ok('GET', `${site.root}/alerts/history?before=${page.next}`);
  expect([rest.events.length, rest.next]).toEqual([4, null]);
});

test('mail and the bell reach only current members who may view analytics', async () => {
  const { site } = await begin();
  const [stays, leaves, demoted, quits] = await Promise.all(
    [1, 2, 3, 4].map(() => addMember(product.app, site, 'viewer')),
  );
  const members = [stays!, leaves!, demoted!, quits!];
  const rule = await addRule(
    site,
    { kind: 'payment' },
    { recipient_ids: members.slice(1).map(({ id }) => id) },
  );
  await stays!.ok('PUT', `${site.root}/alerts/${rule.id}/subscription`);
  expect((await stays!.ok('GET', `${site.root}/alerts`)).members).toEqual([
    { id: stays!.id, email: stays!.email },
  ]);
  expect(await site.owner.ok('POST', `${site.root}/alerts/${rule.id}/test`)).toEqual({
    mails: 4,
    deliveries: 0,
  });
  const { links } = await smtp.waitFor(quits!.email, /Test: payment/);
  await product.nobody.ok('POST', 'unsubscribe', { token: links.at(-1)!.split('#token=')[1] });
  await product.app.sql('DELETE FROM memberships WHERE user_id = $1', [leaves!.id]);
  await product.app.sql(`UPDATE memberships SET permissions = '{view_team}' WHERE user_id = $1`, [
    demoted!.id,
  ]);

  await pay(site, { amount: 5 });
  await delivered(site);
  expect(members.map((member) => mailsOf(site, member.email, /New payment/).length)).toEqual([1, 0, 0, 0]);
  const unread = () =>
    Promise.all(members.map(async (member) => (await member.ok('GET', 'alerts/inbox')).unread));
  expect(await unread()).toEqual([1, 0, 0, 1]);
  await stays!.ok('POST', 'alerts/inbox/read');
  expect(await unread()).toEqual([0, 0, 0, 1]);
});

test('rules are checked, limited, and kept within their site and their permissions', async () => {
  const { site } = await begin();
  const other = await product.addSite();
  const [own, foreign] = await Promise.all([site, other].map(addHook));
  const refusal = async (fields: object, caller = site.owner) => {
    const { status, body } = await caller.call('POST', `${site.root}/alerts`, {
      name: 'x',
      condition: MANY_VISITORS,
      ...fields,
    });
    return [status, body.errors?.[0].field];
  };
  expect(await refusal({ name: ' \n' })).toEqual([400, 'name']);
  expect(await refusal({ condition: { kind: 'other' } })).toEqual([400, 'condition.kind']);
  expect(await refusal({ condition: { ...FEW_VISITORS, value: 0 } })).toEqual([400, 'condition.value']);
  expect(await refusal({ condition: { ...FEW_VISITORS, window_minutes: 7 } })).toEqual([
    400,
    'condition.window_minutes',
  ]);
  expect(
    await refusal({ condition: { ...FEW_VISITORS, metric: 'conversions', goal_id: randomUUID() } }),
  ).toEqual([400, 'condition.goal_id']);
  expect(await refusal({ recipient_ids: [randomUUID()] })).toEqual([400, 'recipient_ids']);
  expect(await refusal({ integration_ids: [foreign.id] })).toEqual([400, 'integration_ids']);

  const editor = await addMember(product.app, site, 'editor');
  expect(await refusal({ integration_ids: [own.id] }, editor)).toEqual([403, undefined]);
  expect(await rulesOf(site)).toEqual([]);
  const rule = await addRule(site, { kind: 'payment' }, { integration_ids: [own.id] });
  const path = `${site.root}/alerts/${rule.id}`;
  expect(await editor.ok('PATCH', path, { name: ' Big\nsales ', integration_ids: [own.id] })).toMatchObject({
    name: 'Big sales',
    recipient_ids: rule.recipient_ids,
  });
  expect((await editor.call('PATCH', path, { integration_ids: [] })).status).toBe(403);
  expect((await site.owner.call('DELETE', `${other.root}/alerts/${rule.id}`)).status).toBe(404);

  await product.app.sql(
    `INSERT INTO alert_rules (project_id, name, condition, integration_ids, state)
     SELECT project_id, name, condition, integration_ids, state FROM alert_rules, generate_series(2, 48) WHERE id = $1`,
    [rule.id],
  );
  const last = await Promise.all([1, 2, 3, 4].map(() => refusal({ condition: { kind: 'payment' } })));
  expect(last.map(([status]) => status).sort()).toEqual([201, 201, 409, 409]);
});

// It comes last, since sealing its buckets would slow the tests after it.
test('eight weeks of events, sent through the pipeline, show their halving and their tripling', async () => {
  const { hours, incidents } = seasonalTraffic({ seed: 1, visitorsADay: 400, from: Date.UTC(2025, 1, 24) });
  const site = await product.addSite({ timezone: 'Europe/Berlin' });
  const events = hours.flatMap(({ from, value }) => views(value, from + MINUTE));
  while (events.length > 0) await site.post(events.splice(0, 1000));
  await until(
    async () => (await site.pipeline()).pending === 0,
    () => site.pipeline(),
    150,
  );
  await clock.runTo(product.app, hours.at(-1)!.to + 5 * MINUTE);

  const { episodes } = await site.owner.ok('POST', `${site.root}/alerts/preview`, {
    condition: USUAL_VISITORS,
  });
  for (const { from, to, factor } of incidents) {
    const during = episodes.filter(
      ({ fired_at }: any) => Date.parse(fired_at) > from && Date.parse(fired_at) <= to,
    );
    expect(during).toMatchObject([
      { title: expect.stringContaining(factor < 1 ? 'below' : 'above'), recovered_at: expect.any(String) },
    ]);
  }
  expect(episodes.length).toBeLessThanOrEqual(3);
});
