import { Module } from '@nestjs/common';
import { QueueModule } from '../queue/queue.module';
import { SitesModule } from '../sites/sites.module';
import { BusyRefresh } from './busy-refresh';
import { CatchUp } from './catch-up';
import { RollupScheduler } from './rollup-scheduler';
import { RollupWorker } from './rollup.worker';

@Module({
  imports: [QueueModule, SitesModule],
  providers: [BusyRefresh, CatchUp, RollupScheduler, RollupWorker],
  exports: [CatchUp, RollupScheduler],
})
export class RollupModule {}
