/** Gives a site one pass a job, so that other sites get their turn. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { openGeo } from '../enrich/geo';
import { Queues } from '../queue/queues';
import { SitesRepository } from '../sites/sites.repository';
import { RollupPass, type NextPass } from './rollup-pass';
import { RollupScheduler } from './rollup-scheduler';

const LONGEST_PASS_MS = 5000;
const LONGEST_REST_MS = 1000;

@Injectable()
export class RollupWorker implements OnApplicationBootstrap {
  private readonly pass: RollupPass;
  private readonly running = new Set<string>();

  constructor(
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly scheduler: RollupScheduler,
    database: Database,
    config: Config,
  ) {
    this.pass = new RollupPass(database, sites, openGeo(config.geoDatabase));
  }

  onApplicationBootstrap(): Promise<void> {
    return this.queues.work('rollup', 2, ({ site }) => this.work(site));
  }

  private async work(publicId: string): Promise<void> {
    // A second pass would only wait for the lock, in a slot that another site could use.
    if (this.running.has(publicId)) return this.scheduler.requestSoon(publicId);
    this.running.add(publicId);
    this.scheduler.rest(publicId, LONGEST_PASS_MS);
    const start = performance.now();
    let next: NextPass = null;
    try {
      const site = await this.sites.find(publicId);
      if (site) next = await this.pass.run(site);
      if (next === 'now') await this.scheduler.requestNext(publicId);
      if (next === 'soon') this.scheduler.requestSoon(publicId);
    } finally {
      this.running.delete(publicId);
      // A busy site's passes would otherwise follow each other, and take whatever time ingest leaves.
      this.scheduler.rest(
        publicId,
        next === 'now' ? 0 : Math.min(performance.now() - start, LONGEST_REST_MS),
      );
    }
  }
}
