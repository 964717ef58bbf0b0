/** Reads one page in each job. Postgres holds the cursor and the due time, so a job only wakes the worker. */
import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { SYNC_EVERY_MINUTES, type ProviderId } from '../../shared/providers';
import { Problem } from '../http/problem';
import { Chores } from '../processes/chores';
import { siteJobs } from '../queue/enrich-jobs';
import { Queues } from '../queue/queues';
import type { Site } from '../sites/site';
import { SitesRepository } from '../sites/sites.repository';
import { HOUR, MINUTE, SECOND } from '../time/span';
import { Vault, WrongKeyError } from '../vault/vault';
import { accountOf, startOf, type Connection } from './connection';
import { ConnectionsRepository, LEASE_MS, type Change } from './connections.repository';
import { Connectors } from './connectors';
import { ProviderError } from './provider-error';
import { Recorder } from './recorder';
import { afterPage, isOutdated, newRun } from './run';

const SWEEP_MS = 15 * SECOND;
const JOBS_AT_ONCE = 4;
const SYNC_EVERY = SYNC_EVERY_MINUTES * MINUTE;
/** A refused key may get its permissions back. */
const AFTER_REFUSAL = 6 * HOUR;
/** All sites share the enrich queue. With no more of a backfill in it than this, nobody waits behind one. */
const MOST_BACKLOG = 2;
const HOLD_BACK_MS = 200;

type Outcome = Change & { waitMs: number };

@Injectable()
export class SyncWorker implements OnApplicationBootstrap {
  private readonly logger = new Logger('sync');

  constructor(
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly connections: ConnectionsRepository,
    private readonly connectors: Connectors,
    private readonly recorder: Recorder,
    private readonly vault: Vault,
    private readonly chores: Chores,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.queues.work('sync', JOBS_AT_ONCE, ({ site, provider }) =>
      this.work(site, provider as ProviderId),
    );
    this.chores.repeatInWorker('sync', SWEEP_MS, () => this.sweep());
  }

  /** Spares the wait for the next sweep, which also replaces a job that could not be added. */
  async wake(site: Site, provider: ProviderId, delay = 0): Promise<void> {
    await this.queues.sync.add('page', { site: site.publicId, provider }, { delay }).catch(() => {});
  }

  async sweep(): Promise<void> {
    const due = await this.connections.due();
    if (due.length === 0) return;
    await this.queues.sync.addBulk(
      due.map((data) => ({ name: 'page', data, opts: { jobId: `${data.site}_${data.provider}` } })),
    );
  }

  private async work(siteId: string, provider: ProviderId): Promise<void> {
    const site = await this.sites.find(siteId);
    const connection = site && (await this.connections.lease(site, provider));
    if (!connection) return;

    const renewal = setInterval(() => void this.renew(connection).catch(() => {}), LEASE_MS / 3);
    const outcome = await this.readPage(site, connection).catch((error) =>
      this.afterFailure(connection, error),
    );
    clearInterval(renewal);
    const isSaved = await this.connections.finishPage(connection, outcome);
    // A little late, since a job that comes before its time does nothing.
    if (isSaved && outcome.waitMs < SWEEP_MS)
      await this.wake(site, provider, outcome.waitMs && outcome.waitMs + 20);
  }

  private renew(connection: Connection): Promise<boolean> {
    return this.connections.changeLeased(connection, { waitMs: LEASE_MS });
  }

  private async readPage(site: Site, connection: Connection): Promise<Outcome> {
    if ((await siteJobs(this.queues, site.publicId)).length >= MOST_BACKLOG) return { waitMs: HOLD_BACK_MS };

    const now = Date.now();
    const run = connection.run && !isOutdated(connection.run, now) ? connection.run : newRun(connection, now);
    const connector = this.connectors[connection.provider];
    const feeds = connector.feeds(run.since === null);
    const reach = { from: startOf(connection, site), since: run.since, thorough: run.thorough };
    const page = await feeds[run.feed]!.read(accountOf(connection, this.vault), reach, run.cursor);
    // The owner may have disconnected, or changed what counts, while the page was on its way.
    if (!(await this.renew(connection))) return { waitMs: 0 };

    const next = afterPage(
      run,
      page,
      await this.recorder.record(site, connection, page.findings),
      reach.from,
    );
    const healthy = { failures: 0, key_refused: false, last_error: null };
    const rest = Math.max(now + connector.pauseMs - Date.now(), 0);
    if (next.feed < feeds.length) return { ...healthy, run: next, waitMs: next.cursor ? rest : 0 };
    const began = new Date(run.startedAt);
    return {
      ...healthy,
      run: null,
      synced_to: began,
      checked_to: run.thorough ? began : undefined,
      last_sync_at: new Date(),
      waitMs: SYNC_EVERY,
    };
  }

  /** The cursor stays, so the same page is tried again. */
  private afterFailure({ failures, provider }: Connection, error: unknown): Outcome {
    const isKnown =
      error instanceof ProviderError || error instanceof WrongKeyError || error instanceof Problem;
    if (!isKnown) this.logger.warn(`${provider}: ${String(error)}. It will be tried again.`);
    const { kind, answer } = error instanceof ProviderError ? error : { kind: 'failed', answer: undefined };
    const asked = Math.min((answer?.retryAfterSeconds ?? 0) * SECOND, AFTER_REFUSAL);
    const backOff = Math.min(2 ** failures * SECOND, SYNC_EVERY);
    return {
      failures: failures + 1,
      key_refused: kind === 'refused',
      last_error: isKnown ? error.message : 'An unexpected error occurred.',
      waitMs: kind === 'refused' ? AFTER_REFUSAL : Math.ceil(Math.max(backOff, asked)),
    };
  }
}
