/** Writes the Parquet files of large sites ahead, since a report that had to wait for them could pass its limit. */
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../../database/database';
import { readGenerations } from '../../facts/generations';
import { Chores } from '../../processes/chores';
import { Roles } from '../../processes/roles';
import { SitesRepository } from '../../sites/sites.repository';
import { Calendar } from '../../time/calendar';
import { DAY, MINUTE, overlap, type Span } from '../../time/span';
import { ParquetCache } from './parquet-cache';

/** A smaller site's files take a few seconds. */
const LARGE_SITE_VISITORS = 100_000;
/** Today and yesterday still change. */
const OPEN_DAYS = 2;

@Injectable()
export class ParquetWarmer implements OnApplicationBootstrap, OnModuleDestroy {
  /** By site: the generations of its closed days at the last sweep. */
  private seen = new Map<string, string>();
  private isStopped = false;

  constructor(
    private readonly database: Database,
    private readonly sites: SitesRepository,
    private readonly cache: ParquetCache,
    private readonly roles: Roles,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    if (this.roles.has('api')) this.chores.repeat('parquet-ahead', MINUTE, () => this.sweep());
  }

  onModuleDestroy(): void {
    this.isStopped = true;
  }

  /** A site whose past has changed since the last sweep is left alone: an import would outdate the files again. */
  async sweep(leastVisitors = LARGE_SITE_VISITORS): Promise<void> {
    const closed = { from: 0, to: (Math.floor(Date.now() / DAY) + 1 - OPEN_DAYS) * DAY };
    const large = await this.database.query<{ id: number; publicId: string }>(
      `SELECT id, public_id AS "publicId" FROM log_heads JOIN projects ON id = project_id WHERE visitors >= $1`,
      [leastVisitors],
    );
    // One site's failure must not keep the others' files from being written.
    const failures: unknown[] = [];
    const before = this.seen;
    this.seen = new Map();
    for (const { id, publicId } of large) {
      const generations = await readGenerations(this.database, id, closed);
      const state = [...generations.values()].join();
      this.seen.set(publicId, state);
      const [first] = generations.keys();
      if (first !== undefined && before.get(publicId) === state)
        await this.write(publicId, { from: first * DAY, to: closed.to }).catch((error: unknown) =>
          failures.push(error),
        );
    }
    if (failures.length > 0) throw failures[0];
  }

  /** A month at a time, the latest first, so that reports and removals get their turns. */
  private async write(publicId: string, span: Span): Promise<void> {
    for (const month of [...new Calendar('UTC').buckets('monthly', span)].reverse()) {
      const site = !this.isStopped && (await this.sites.find(publicId));
      if (!site) return;
      await this.cache.withFacts(site, overlap(month, span), () => Promise.resolve());
    }
  }
}
