import { Module } from '@nestjs/common';
import { QueueModule } from '../queue/queue.module';
import { SitesModule } from '../sites/sites.module';
import { Anonymiser } from './anonymiser';
import { Batcher } from './batcher';
import { BeaconGate } from './beacon-gate';
import { IngestController } from './ingest.controller';
import { IngestService } from './ingest.service';

@Module({
  imports: [QueueModule, SitesModule],
  controllers: [IngestController],
  providers: [Anonymiser, Batcher, BeaconGate, IngestService],
  exports: [Batcher, BeaconGate],
})
export class IngestModule {}
