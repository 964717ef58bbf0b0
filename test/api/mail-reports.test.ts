import { startApp } from '../../services/app/start-app';
import { Period } from '../../services/mail-reports/periods';
import { ReportSender } from '../../services/mail-reports/report-sender';
import { useAlertClock } from '../support/alert-clock';
import { until, type TestSite } from '../support/client';
import { useProduct } from '../support/fixture';
import { startSmtp, type Smtp } from '../support/smtp';
import { addMember } from '../support/team';

let smtp: Smtp;
const clock = useAlertClock('2025-03-01T00:00:00Z');
const product = useProduct(async () => ({ smtpUrl: (smtp = await startSmtp()).url }));
afterAll(() => smtp.close());

async function begin(time: string) {
  clock.skipTo(Date.parse(time));
  const site = await product.addSite({ timezone: 'America/New_York' });
  return { site, member: await addMember(product.app, site, 'viewer') };
}

async function sweep(site: TestSite, apps: { nest: typeof product.app.nest }[] = [product.app]) {
  const left = () =>
    product.app.sql(
      `SELECT FROM projects WHERE public_id = $1 AND id IN (
         SELECT project_id FROM mail_reports WHERE due_at <= from_ms($2) UNION SELECT project_id FROM mail_outbox)`,
      [site.id, clock.now],
    );
  await until(async () => {
    await Promise.all(apps.map(({ nest }) => nest.get(ReportSender).sweep()));
    return (await left()).length === 0;
  }, left);
}

test("each period is sent once, in the site's zone, after downtime and with two workers", async () => {
  const { site, member } = await begin('2025-03-05T12:00:00Z');
  const leaver = await addMember(product.app, site, 'viewer');
  await site.send(
    { visitor_id: 'before', timestamp: '2025-03-03T04:59:59Z' },
    { visitor_id: 'a', timestamp: '2025-03-03T05:00:00Z', path: '/<b>', referrer: 'https://news.example/' },
    // The clocks went forward that Sunday.
    { visitor_id: 'b', timestamp: '2025-03-10T03:59:59Z' },
    { visitor_id: 'after', timestamp: '2025-03-10T04:00:00Z' },
  );
  await site.pay({
    transaction_id: 't',
    amount: 19.5,
    footfall_visitor_id: 'a',
    timestamp: '2025-03-04T00:00:00Z',
  });
  await leaver.ok('PUT', `${site.root}/mail-reports/weekly`);
  await product.app.sql('DELETE FROM memberships WHERE user_id = $1', [leaver.id]);
  await member.ok('PUT', `${site.root}/mail-reports/weekly`);
  expect((await member.ok('PUT', `${site.root}/mail-reports/monthly`)).subscriptions).toEqual([
    { period: 'weekly', next_at: '2025-03-10T12:00:00.000Z' },
    { period: 'monthly', next_at: '2025-04-01T12:00:00.000Z' },
  ]);

  const second = await startApp({ ...product.app.config, port: 0 });
  try {
    clock.skipTo(Date.parse('2025-03-10T11:59:00Z'));
    await sweep(site, [product.app, second]);
    expect(smtp.to(member.email, /report/)).toEqual([]);
    clock.skipTo(Date.parse('2025-03-10T12:00:00Z'));
    await sweep(site, [product.app, second]);
    await product.app.restart(async () => clock.skipTo(Date.parse('2025-04-01T13:00:00Z')));
    await sweep(site, [product.app, second]);
  } finally {
    await second.close();
  }
  // An attempt that times out on a stalled machine is made again, under the same id.
  const subjects = new Map(smtp.to(member.email, /report/).map((mail) => [mail.messageId, mail.subject!]));
  expect([...subjects.values()].map((subject) => subject.split(': ')[1]).sort()).toEqual([
    'Mar 10 – Mar 16, 2025',
    'Mar 17 – Mar 23, 2025',
    'Mar 24 – Mar 30, 2025',
    'Mar 3 – Mar 9, 2025',
    'March 2025',
  ]);
  expect(smtp.to(leaver.email, /report/)).toEqual([]);
  const [{ text, html }] = smtp.to(member.email, /Mar 3 /) as any;
  for (const line of [
    'Visitors | 2 | +100%',
    'Revenue | $19.50 | new',
    'news.example | 1 | $19.50',
    '/<b> | 1',
  ])
    expect(text).toContain(line);
  expect(html).not.toContain('<b>');
}, 120_000);

test('a report can be sent now, and its links unsubscribe without a session', async () => {
  const { site, member } = await begin('2025-05-07T12:00:00Z');
  const path = `${site.root}/mail-reports`;
  const periods = async () => (await member.ok('GET', path)).subscriptions.map(({ period }: any) => period);
  for (const period of ['weekly', 'monthly']) {
    await member.ok('PUT', `${path}/${period}`);
    await member.ok('POST', `${path}/${period}/send`);
  }
  expect((await member.call('PUT', `${path}/daily`)).status).toBe(400);

  const weekly = await smtp.waitFor(member.email, /Apr 28 – May 4/);
  const token = weekly.links.at(-1)!.split('/unsubscribe#token=')[1]!;
  expect(await product.nobody.ok('POST', 'unsubscribe/look-up', { token })).toEqual({
    name: 'the weekly report for example.com',
    is_subscribed: true,
  });
  expect(
    (await product.nobody.call('POST', 'unsubscribe', { token: token.replace('weekly', 'monthly') })).status,
  ).toBe(404);
  expect(await periods()).toEqual(['weekly', 'monthly']);
  expect(await product.nobody.ok('POST', 'unsubscribe', { token })).toMatchObject({ is_subscribed: false });
  expect(await periods()).toEqual(['monthly']);

  const monthly = await smtp.waitFor(member.email, /April 2025/);
  const url = /<(.+)>/s.exec(monthly.headerLines.find(({ key }) => key === 'list-unsubscribe')!.line)![1]!;
  expect((await fetch(url, { redirect: 'manual' })).headers.get('location')).toContain('/unsubscribe#token=');
  expect(await periods()).toEqual(['monthly']);
  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await fetch(url, { method: 'POST', body })).status).toBe(200);
  expect(await periods()).toEqual([]);
});

test.each(['UTC', 'Pacific/Kiritimati', 'Asia/Kathmandu', 'America/Santiago'])(
  'periods in %s leave no gap',
  (zone) => {
    for (const kind of ['weekly', 'monthly'] as const) {
      let period = Period.around(kind, Date.UTC(2023, 11, 31), zone);
      for (let count = 0; count < 60; count++, period = period.next) {
        expect(period.next.span.from).toBe(period.span.to);
        expect(Period.nextDue(kind, period.dueAt - 1, zone)).toEqual(period);
        expect(Period.nextDue(kind, period.dueAt, zone)).toEqual(period.next);
      }
    }
  },
);
