import { Module } from '@nestjs/common';
import { QueueModule } from '../queue/queue.module';
import { SitesModule } from '../sites/sites.module';
import { RollupScheduler } from './rollup-scheduler';
import { RollupWorker } from './rollup.worker';

@Module({
  imports: [QueueModule, SitesModule],
  providers: [RollupScheduler, RollupWorker],
  exports: [RollupScheduler],
})
export class RollupModule {}
