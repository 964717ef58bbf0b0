import { Module } from '@nestjs/common';
import { EnrichModule } from '../enrich/enrich.module';
import { ExclusionsModule } from '../exclusions/exclusions.module';
import { FunnelsModule } from '../funnels/funnels.module';
import { GoalsModule } from '../goals/goals.module';
import { NotesModule } from '../notes/notes.module';
import { QueueModule } from '../queue/queue.module';
import { RatesModule } from '../rates/rates.module';
import { RevenueModule } from '../revenue/revenue.module';
import { RollupModule } from '../rollup/rollup.module';
import { SegmentsModule } from '../segments/segments.module';
import { SitesModule } from '../sites/sites.module';
import { UploadsModule } from '../uploads/uploads.module';
import { WebsitesModule } from '../websites/websites.module';
import { ArchiveImports } from './archive-imports';
import { ArchiveRestorer } from './archive-restorer';
import { ArchiveWriter } from './archive-writer';
import { ArchiveController } from './archive.controller';
import { ArchiveWorker } from './archive.worker';
import { Downloads } from './downloads';
import { RawEvents } from './raw-events';
import { SiteDocuments } from './site-documents';
import { Workspace } from './workspace';

@Module({
  imports: [
    EnrichModule,
    ExclusionsModule,
    FunnelsModule,
    GoalsModule,
    NotesModule,
    QueueModule,
    RatesModule,
    RevenueModule,
    RollupModule,
    SegmentsModule,
    SitesModule,
    UploadsModule,
    WebsitesModule,
  ],
  controllers: [ArchiveController],
  providers: [
    ArchiveImports,
    ArchiveRestorer,
    ArchiveWorker,
    ArchiveWriter,
    Downloads,
    RawEvents,
    SiteDocuments,
    Workspace,
  ],
})
export class ArchiveModule {}
