/** Calls the running app over HTTP, as any outside program would. */
import { setTimeout as sleep } from 'node:timers/promises';

const MOST_TRIES = 24;

export class ApiClient {
  constructor(
    private readonly base: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  withKey(key: string): ApiClient {
    return new ApiClient(this.base, { authorization: `Bearer ${key}` });
  }

  async signIn(email: string, password: string): Promise<ApiClient> {
    const response = await this.request('POST', 'auth/sign-in', { email, password });
    await response.text();
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    return new ApiClient(this.base, { cookie: cookies.join('; ') });
  }

  async get<Answer>(path: string): Promise<Answer> {
    return (await (await this.request('GET', path)).json()) as Answer;
  }

  async post<Answer = unknown>(path: string, body: object = {}): Promise<Answer> {
    return JSON.parse((await (await this.request('POST', path, body)).text()) || 'null') as Answer;
  }

  /** Waits out a full queue, for as long as each 503 asks. */
  private async request(method: string, path: string, body?: object): Promise<Response> {
    const init = {
      method,
      headers: body ? { ...this.headers, 'content-type': 'application/json' } : this.headers,
      body: body && JSON.stringify(body),
    };
    for (let tries = 1; ; tries++) {
      const response = await fetch(`${this.base}/api/v1/${path}`, init);
      if (response.ok) return response;
      const problem = await response.text();
      if (response.status !== 503 || tries === MOST_TRIES) {
        throw new Error(
          `The demo's ${method} /api/v1/${path} was answered with ${response.status}: ${problem}`,
        );
      }
      await sleep(1000 * Number(response.headers.get('retry-after') ?? 1));
    }
  }
}
