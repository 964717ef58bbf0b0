import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { AccessGuard } from '../access/access.guard';
import { AccountsModule } from '../accounts/accounts.module';
import { Config } from '../config/config';
import { Database } from '../database/database';
import { Duck } from '../database/duck';
import { Secrets } from '../database/secrets';
import { DemoModule } from '../demo/demo.module';
import { EnrichModule } from '../enrich/enrich.module';
import { GoalsModule } from '../goals/goals.module';
import { ProblemFilter } from '../http/problem.filter';
import { PublicAddress } from '../http/public-address';
import { SchemaPipe } from '../http/validation';
import { IngestModule } from '../ingest/ingest.module';
import { SegmentsModule } from '../segments/segments.module';
import { PropertiesModule } from '../properties/properties.module';
import { FaviconsModule } from '../favicons/favicons.module';
import { NotesModule } from '../notes/notes.module';
import { LiveModule } from '../live/live.module';
import { EventsModule } from '../events/events.module';
import { PipelineModule } from '../pipeline/pipeline.module';
import { ReportsModule } from '../reports/reports.module';
import { RollupModule } from '../rollup/rollup.module';
import { SitesModule } from '../sites/sites.module';

@Module({
  imports: [
    AccountsModule,
    SitesModule,
    GoalsModule,
    IngestModule,
    EnrichModule,
    RollupModule,
    ReportsModule,
    PipelineModule,
    SegmentsModule,
    PropertiesModule,
    FaviconsModule,
    NotesModule,
    LiveModule,
    EventsModule,
    DemoModule,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_PIPE, useClass: SchemaPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class AppModule {
  /** What is provided here, every feature may inject. */
  static with(config: Config, database: Database): DynamicModule {
    return {
      module: AppModule,
      global: true,
      providers: [
        { provide: Config, useValue: config },
        { provide: Database, useValue: database },
        Duck,
        Secrets,
        PublicAddress,
      ],
      exports: [Config, Database, Duck, Secrets, PublicAddress],
    };
  }
}
