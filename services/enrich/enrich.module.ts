import { Module } from '@nestjs/common';
import { FailedItems } from '../log/failed-items';
import { LogWriter } from '../log/log-writer';
import { PartitionUpkeep } from '../log/partition-upkeep';
import { Partitions } from '../log/partitions';
import { QueueModule } from '../queue/queue.module';
import { RollupModule } from '../rollup/rollup.module';
import { SitesModule } from '../sites/sites.module';
import { EnrichWorker } from './enrich.worker';
import { Entries } from './entries';
import { JointWrites } from './joint-writes';
import { SiteWrites } from './site-writes';

@Module({
  imports: [QueueModule, RollupModule, SitesModule],
  providers: [
    EnrichWorker,
    Entries,
    JointWrites,
    SiteWrites,
    FailedItems,
    LogWriter,
    Partitions,
    PartitionUpkeep,
  ],
  exports: [LogWriter],
})
export class EnrichModule {}
