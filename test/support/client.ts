/** Calls the product over HTTP, as its users' programs do. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const CHROME =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
export const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1';

type HeaderMap = Record<string, string>;

export class Caller {
  constructor(
    readonly base: string,
    readonly headers: HeaderMap = {},
  ) {}

  with(headers: HeaderMap) {
    return new Caller(this.base, { ...this.headers, ...headers });
  }

  /** A string body goes as it is. */
  async call(method: string, path: string, body?: unknown) {
    const response = await fetch(new URL(path, `${this.base}/api/v1/`), {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...this.headers },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
      redirect: 'manual',
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: isJson && text ? JSON.parse(text) : text,
    };
  }

  /** The answer's body. Anything but success throws. */
  async ok(method: string, path: string, body?: unknown): Promise<any> {
    const answer = await this.call(method, path, body);
    if (answer.status >= 300)
      throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }
}

export const cookieOf = ({ headers }: { headers: Headers }) => headers.getSetCookie()[0]!.split(';')[0]!;

export async function signUp(
  base: string,
  email = `${randomUUID()}@example.com`,
  password = 'a long password',
) {
  const answer = await new Caller(base).call('POST', 'auth/sign-up', { email, password });
  if (answer.status !== 201) throw new Error(`sign-up: ${answer.status} ${JSON.stringify(answer.body)}`);
  return new Caller(base, { cookie: cookieOf(answer) });
}

/** Polls until `read` gives something truthy. On timeout it fails, and shows what `describe` says. */
export async function until<Value>(read: () => Promise<Value>, describe: () => unknown, seconds = 45) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(40)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Still waiting after ${seconds} s: ${JSON.stringify(await describe())}`);
}

export const THE_DAY = { from: '2026-06-10', to: '2026-06-10' };

/** A time on that day in UTC, such as "12:30" or "12:30:05". */
export const at = (time: string, date = THE_DAY.from) => new Date(`${date}T${time}Z`).toISOString();

export const is = (dimension: string, ...values: unknown[]) => ({ dimension, operator: 'is', values });

export class TestSite {
  readonly root: string;

  private constructor(
    readonly id: string,
    readonly owner: Caller,
    readonly server: Caller,
  ) {
    this.root = `projects/${id}`;
  }

  static async add(owner: Caller, settings: object = {}) {
    const { id } = await owner.ok('POST', 'projects', { name: 'example.com', ...settings });
    const { key } = await owner.ok('POST', `projects/${id}/api-keys`, {});
    return new TestSite(id, owner, new Caller(owner.base, { authorization: `Bearer ${key}` }));
  }

  /** Unless it says otherwise, an event is a page view of `path` by visitor "a", at noon on the day. */
  post(events: any[]) {
    const complete = ({ path = '/', ...event }) => ({
      event_name: 'pageview',
      visitor_id: 'a',
      url: `https://example.com${path}`,
      user_agent: CHROME,
      timestamp: at('12:00'),
      ...event,
    });
    return this.server.ok('POST', 'events', { events: events.map(complete) });
  }

  /** Sends events that must all be accepted, and waits until they show. */
  async send(...events: any[]) {
    expect((await this.post(events)).rejected).toEqual([]);
    await this.settle();
  }

  async pay(...payments: object[]) {
    const complete = (payment: object) => ({ currency: 'USD', timestamp: at('20:00'), ...payment });
    await Promise.all(payments.map((payment) => this.server.ok('POST', 'payments', complete(payment))));
    await this.settle();
  }

  beacon(event: object = {}, headers: HeaderMap = {}) {
    const browser = new Caller(this.owner.base, {
      'user-agent': CHROME,
      'content-type': 'text/plain',
      ...headers,
    });
    const body = { website_id: this.id, event_name: 'pageview', url: 'https://example.com/', ...event };
    return browser.call('POST', 'collect', body);
  }

  goal(name: string, goal_type: string, operator: string, value: string, more: object = {}) {
    const conditions = { [goal_type]: value, operator };
    return this.owner.ok('POST', `${this.root}/goals`, { name, goal_type, conditions, ...more });
  }

  pipeline() {
    return this.owner.ok('GET', `${this.root}/pipeline`);
  }

  /** Asks less often the longer it takes, since the asking competes with the work. */
  async settle() {
    const began = Date.now();
    await until(
      async () => {
        await sleep(Math.min((Date.now() - began) / 5, 400));
        return (await this.owner.call('GET', `${this.root}/pipeline`)).body.pending === 0;
      },
      () => this.pipeline(),
    );
  }

  statsPath(report: string, { filters, ...params }: Record<string, any> = {}) {
    const query = new URLSearchParams({ ...THE_DAY, ...params });
    if (filters) query.set('filters', typeof filters === 'string' ? filters : JSON.stringify(filters));
    return `${this.root}/stats/${report}?${query}`;
  }

  stats(report: string, params?: object) {
    return this.owner.ok('GET', this.statsPath(report, params));
  }

  async metrics(params?: object) {
    return (await this.stats('summary', params)).metrics;
  }

  /** One figure of each row, by value. */
  async by(dimension: string, figure = 'visitors', params: object = {}) {
    const { rows } = await this.stats('breakdown', { dimension, limit: 1000, ...params });
    return Object.fromEntries(rows.map((row: any) => [row.value, row[figure]]));
  }
}

/** A range around now, for beacons. */
export const aroundNow = () => ({
  from: new Date(Date.now() - 86_400_000).toISOString().slice(0, 10),
  to: new Date(Date.now() + 86_400_000).toISOString().slice(0, 10),
});
