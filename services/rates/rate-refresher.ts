/** Keeps the rates current. It asks for none until some money is in a currency other than its site's. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { FILE_LIMITS } from '../../shared/files';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { internetAnd } from '../outbound/network';
import { OutboundClient } from '../outbound/outbound-client';
import { Chores } from '../processes/chores';
import { DAY, SECOND } from '../time/span';
import { RateFeed } from './rate-feed';
import { readRatesApart } from './rate-file';
import { RatesService } from './rates.service';

const CAPS = { timeoutMs: 120 * SECOND, maxBytes: FILE_LIMITS.bytes };
/** The short file holds 90 days. */
const SHORT_FILE_SUFFICES_MS = 80 * DAY;

// Asked every few seconds, so it reads no payments and no costs: `min` takes one step in a partial index.
const IS_DUE = `due_at <= now() AND (fetched_at IS NOT NULL
  OR (SELECT min(at) FROM credits WHERE is_foreign) IS NOT NULL
  OR EXISTS (SELECT FROM ad_imports JOIN projects ON projects.id = project_id WHERE currencies <> ARRAY[currency::text]))`;

@Injectable()
export class RateRefresher implements OnApplicationBootstrap {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly feed: RateFeed,
    private readonly rates: RatesService,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('rates', 2 * SECOND, () => this.refresh());
  }

  async refresh(): Promise<void> {
    const { ratesUrl } = this.config;
    const [work] = await this.database.query<{ has_changes: boolean; is_due: boolean }>(
      `SELECT EXISTS (SELECT FROM rate_changes) AS has_changes, ${ratesUrl ? IS_DUE : 'false'} AS is_due FROM rate_fetches`,
    );
    if (work!.has_changes) await this.database.transaction((tx) => this.feed.tellRecorded(tx));
    if (!work!.is_due) return;
    // Taking the turn also sets the pause after a failure.
    const [turn] = await this.database.query<{ fetched_at: Date | null }>(
      `UPDATE rate_fetches SET due_at = now() + interval '15 minutes' WHERE due_at <= now() RETURNING fetched_at`,
    );
    if (!turn) return;
    const isRecent = Date.now() - (turn.fetched_at?.getTime() ?? 0) < SHORT_FILE_SUFFICES_MS;
    try {
      await this.fetch(new URL(`${ratesUrl}/${isRecent ? 'eurofxref-hist-90d.xml' : 'eurofxref-hist.zip'}`));
      await this.database.query(
        `UPDATE rate_fetches SET due_at = now() + interval '4 hours', fetched_at = now(), error = NULL`,
      );
    } catch (error) {
      await this.database.query('UPDATE rate_fetches SET error = $1', [(error as Error).message]);
    }
  }

  private async fetch(url: URL): Promise<void> {
    // The operator chose this host, so it may be a private mirror.
    const client = new OutboundClient(internetAnd([url.hostname.replace(/^\[|]$/g, '')]));
    const { status, body } = await client.get(url.href, CAPS);
    if (status !== 200) throw new Error(`The server of rates answered with HTTP ${status}.`);
    await this.rates.store(await readRatesApart(body, { decimal_mark: 'point' }));
  }
}
