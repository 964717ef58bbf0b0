/** The benchmark's account and site, through the public API. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { HOUR, SECOND } from '../services/time/span';
import type { CreatedApiKey } from '../shared/api/api-keys';
import type { Pipeline, Project } from '../shared/api/projects';

export const DOMAIN = 'bench.example';
export const ZONE = 'Europe/Berlin';
export const GOALS = { event_name: 'signup', page_url: '/pricing' };
export const BROWSER =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** An answer of 503: the same request may succeed later. */
export class Unavailable extends Error {}

export interface SiteAccess {
  id: string;
  cookie: string;
  key: string;
}

export class BenchSite {
  constructor(
    readonly base: string,
    readonly access: SiteAccess,
  ) {}

  /** With an account of its own, a key and the goals. */
  static async create(base: string): Promise<BenchSite> {
    const account = new BenchSite(base, { id: '', cookie: '', key: '' });
    const person = { email: `${randomUUID()}@${DOMAIN}`, password: randomUUID() };
    const { headers } = await account.request('auth/sign-up', {}, person);
    account.access.cookie = String(headers['set-cookie']).split(';')[0]!;
    const site = await account.sibling();
    const root = `projects/${site.id}`;
    site.access.key = (await site.json<CreatedApiKey>(`${root}/api-keys`, site.owner, {})).key;
    for (const [type, value] of Object.entries(GOALS)) {
      await site.json(`${root}/goals`, site.owner, { name: value, goal_type: type, conditions: { value } });
    }
    return site;
  }

  get id(): string {
    return this.access.id;
  }

  get owner(): { cookie: string } {
    return { cookie: this.access.cookie };
  }

  /** Another site of the same account, with no key and no goals. */
  async sibling(): Promise<BenchSite> {
    const { id } = await this.json<Project>('projects', this.owner, { name: DOMAIN, timezone: ZONE });
    return new BenchSite(this.base, { id, cookie: this.access.cookie, key: '' });
  }

  send(route: 'events' | 'payments', body: Buffer | object): Promise<unknown> {
    return this.json(route, { authorization: `Bearer ${this.access.key}` }, body);
  }

  beacon(event: object): Promise<unknown> {
    return this.json('collect', { 'user-agent': BROWSER }, { website_id: this.id, ...event });
  }

  stats<Answer>(report: string, params: Record<string, string>): Promise<Answer> {
    return this.get(`stats/${report}`, params);
  }

  get<Answer>(route: string, params: Record<string, string>): Promise<Answer> {
    return this.json(`projects/${this.id}/${route}?${new URLSearchParams(params)}`, this.owner);
  }

  rebuild(): Promise<unknown> {
    return this.request(`projects/${this.id}/rebuild`, this.owner, {});
  }

  /** Waits until all that was sent shows in the reports. */
  async settle(mostMs = HOUR): Promise<void> {
    for (const end = performance.now() + mostMs; performance.now() < end;) {
      const { pending } = await this.get<Pipeline>('pipeline', {}).catch((error: unknown) =>
        error instanceof Unavailable ? { pending: Infinity } : Promise.reject(error),
      );
      if (pending === 0) return;
      // Counting a long backlog is itself work.
      await sleep(pending > 5000 ? 500 : 100);
    }
    throw new Error(`The pipeline still has work after ${mostMs / SECOND} seconds.`);
  }

  private async json<Answer>(path: string, headers: Record<string, string>, body?: object): Promise<Answer> {
    return JSON.parse((await this.request(path, headers, body)).text) as Answer;
  }

  // Not fetch, which takes several times the CPU from the cores that the server needs.
  private async request(
    path: string,
    headers: Record<string, string>,
    body?: object,
  ): Promise<{ headers: Record<string, unknown>; text: string }> {
    const response = await request(`${this.base}/api/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { ...headers, 'content-type': 'application/json' },
      body: Buffer.isBuffer(body) ? body : body && JSON.stringify(body),
    });
    const { statusCode } = response;
    const text = await response.body.text();
    if (statusCode < 300) return { headers: response.headers, text };
    throw new (statusCode === 503 ? Unavailable : Error)(`${path.split('?')[0]}: ${statusCode} ${text}`);
  }
}
