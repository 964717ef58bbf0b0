/** Gives a site one pass a job, so that other sites get their turn. */
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { openGeo } from '../enrich/geo';
import { Queues } from '../queue/queues';
import { SitesRepository } from '../sites/sites.repository';
import { BusyRefresh } from './busy-refresh';
import { RollupPass, type NextPass } from './rollup-pass';
import { RollupScheduler } from './rollup-scheduler';

@Injectable()
export class RollupWorker implements OnApplicationBootstrap {
  private readonly pass: RollupPass;

  constructor(
    private readonly queues: Queues,
    private readonly sites: SitesRepository,
    private readonly scheduler: RollupScheduler,
    refresher: BusyRefresh,
    database: Database,
    config: Config,
  ) {
    this.pass = new RollupPass(database, refresher, openGeo(config.geoDatabase));
  }

  onApplicationBootstrap(): Promise<void> {
    return this.queues.work('rollup', 2, ({ site }) => this.scheduler.run(site, () => this.work(site)));
  }

  private async work(publicId: string): Promise<NextPass> {
    const site = await this.sites.find(publicId);
    return site ? this.pass.run(site) : null;
  }
}
