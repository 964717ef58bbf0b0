import { Module } from '@nestjs/common';
import { IngestModule } from '../ingest/ingest.module';
import { QueueModule } from '../queue/queue.module';
import { RollupModule } from '../rollup/rollup.module';
import { SitesModule } from '../sites/sites.module';
import { UploadsModule } from '../uploads/uploads.module';
import { ImportReader } from './import-reader';
import { ImportScheduler } from './import-scheduler';
import { ImportWorker } from './import.worker';
import { ImportsController } from './imports.controller';
import { ImportsService } from './imports.service';
import { EventFeed } from './umami/event-feed';

@Module({
  imports: [IngestModule, QueueModule, RollupModule, SitesModule, UploadsModule],
  controllers: [ImportsController],
  providers: [EventFeed, ImportReader, ImportScheduler, ImportsService, ImportWorker],
})
export class ImportsModule {}
