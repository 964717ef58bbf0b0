/** Calls the Google Analytics Data API as a service account. */
import { createPrivateKey } from 'node:crypto';
import { z } from 'zod';
import type { ImportSettings } from '../../config/import-settings';
import { HOUR, MINUTE, SECOND } from '../../time/span';
import type { ServiceAccount } from './service-account';

const SCOPE = 'https://www.googleapis.com/auth/analytics.readonly';
const AUDIENCE = 'https://oauth2.googleapis.com/token';
const TIMEOUT_MS = 5 * MINUTE;

/** `refused` needs a person. A `quota` fills again, and an `outage` may pass. */
export class GoogleError extends Error {
  constructor(
    readonly kind: 'refused' | 'quota' | 'outage',
    message: string,
    /** How long Google asks to wait. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

const values = z.array(z.object({ value: z.string().default('') }));
/** Google leaves out every field that is empty or 0. */
const pageSchema = z.object({
  kind: z.literal('analyticsData#runReport'),
  rows: z.array(z.object({ dimensionValues: values, metricValues: values })).default([]),
  rowCount: z.number().default(0),
  metadata: z
    .object({
      timeZone: z.string().optional(),
      dataLossFromOtherRow: z.boolean().optional(),
      subjectToThresholding: z.boolean().optional(),
      samplingMetadatas: z.array(z.unknown()).optional(),
    })
    .default({}),
});
export type ReportPage = z.output<typeof pageSchema>;

const faultSchema = z.object({
  error: z.object({
    message: z.string().default(''),
    details: z
      .array(z.object({ reason: z.string().optional(), retryDelay: z.string().optional() }))
      .default([]),
  }),
});
const tokenSchema = z.object({
  access_token: z.string().optional(),
  error_description: z.string().optional(),
});

interface Answer {
  status: number;
  retryAfter: string | null;
  body: unknown;
}

export class DataApi {
  private token: string | undefined;

  constructor(
    private readonly addresses: NonNullable<ImportSettings['google']>,
    private readonly account: ServiceAccount,
    private readonly property: string,
    private readonly signal: AbortSignal,
  ) {}

  async runReport(request: object): Promise<ReportPage> {
    const ask = async (): Promise<Answer> =>
      this.post(
        `${this.addresses.api}/v1beta/properties/${this.property}:runReport`,
        JSON.stringify(request),
        {
          'content-type': 'application/json',
          authorization: `Bearer ${(this.token ??= await this.signIn())}`,
        },
      );
    let answer = await ask();
    if (answer.status === 401) {
      // A token lasts an hour.
      this.token = undefined;
      answer = await ask();
    }
    if (answer.status !== 200) throw this.faultOf(answer);
    const page = pageSchema.safeParse(answer.body);
    if (!page.success) throw new GoogleError('outage', 'Google’s answer is not a report.');
    return page.data;
  }

  private async signIn(): Promise<string> {
    const { client_email, private_key, private_key_id } = this.account;
    const { SignJWT } = await import('jose');
    const assertion = await new SignJWT({ scope: SCOPE })
      .setProtectedHeader({ alg: 'RS256', typ: 'JWT', kid: private_key_id })
      .setIssuer(client_email)
      .setAudience(AUDIENCE)
      .setIssuedAt()
      .setExpirationTime('1h')
      .sign(createPrivateKey(private_key));
    const form = new URLSearchParams({
      grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer',
      assertion,
    });
    const { status, body } = await this.post(this.addresses.token, form);
    const { access_token, error_description = `error ${status}` } = tokenSchema.safeParse(body).data ?? {};
    if (status === 200 && access_token) return access_token;
    if (status < 400 || status === 429 || status >= 500)
      throw new GoogleError('outage', `Google’s sign-in answered with error ${status}.`);
    throw new GoogleError(
      'refused',
      `Google refused the key (${error_description.slice(0, 200)}). Make a new one.`,
    );
  }

  private faultOf({ status, retryAfter, body }: Answer): GoogleError {
    const { message = '', details = [] } = faultSchema.safeParse(body).data?.error ?? {};
    const said = message.slice(0, 300);
    const asked =
      parseFloat(details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? retryAfter ?? '') * SECOND;
    const waitMs = asked >= 0 ? Math.min(Math.max(asked, SECOND), HOUR) : undefined;
    // Hourly quotas fill again within the hour. A daily one is tried each hour too, which costs nothing.
    if (status === 429)
      return new GoogleError(
        'quota',
        'Google’s quota for this property is used up.',
        waitMs ?? (/concurrent|minute/i.test(said) ? MINUTE : HOUR),
      );
    if (status >= 500) return new GoogleError('outage', `Google answered with error ${status}.`, waitMs);
    if (details.some(({ reason }) => reason === 'SERVICE_DISABLED'))
      return new GoogleError(
        'refused',
        'Turn on the Google Analytics Data API in the Cloud project of the service account.',
      );
    if (status === 403)
      return new GoogleError(
        'refused',
        `${this.account.client_email} may not read property ${this.property}. Add it as a Viewer under Property access management.`,
      );
    return new GoogleError('refused', `Google refused the request with error ${status}. ${said}`.trim());
  }

  private async post(url: string, body: string | URLSearchParams, headers = {}): Promise<Answer> {
    try {
      const signal = AbortSignal.any([this.signal, AbortSignal.timeout(TIMEOUT_MS)]);
      const response = await fetch(url, { method: 'POST', headers, body, redirect: 'error', signal });
      const parsed: unknown = await response.json().catch(() => undefined);
      this.signal.throwIfAborted();
      return { status: response.status, retryAfter: response.headers.get('retry-after'), body: parsed };
    } catch {
      this.signal.throwIfAborted();
      throw new GoogleError('outage', 'Google did not answer.');
    }
  }
}
