import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE, DiscoveryModule } from '@nestjs/core';
import { AccountsModule } from '../accounts/accounts.module';
import { AdSpendModule } from '../ad-spend/ad-spend.module';
import { AlertsModule } from '../alerts/alerts.module';
import { ApiKeysModule } from '../api-keys/api-keys.module';
import { ArchiveModule } from '../archive/archive.module';
import { AuditLog } from '../audit/audit-log';
import { BackupModule } from '../backup/backup.module';
import { BillingModule } from '../billing/billing.module';
import { CompatModule } from '../compat/compat.module';
import { Config } from '../config/config';
import { ConsoleModule } from '../console/console.module';
import { Database } from '../database/database';
import { Duck } from '../database/duck';
import { Secrets } from '../database/secrets';
import { DemoModule } from '../demo/demo.module';
import { EnrichModule } from '../enrich/enrich.module';
import { EventsModule } from '../events/events.module';
import { ExclusionsModule } from '../exclusions/exclusions.module';
import { FaviconsModule } from '../favicons/favicons.module';
import { FunnelsModule } from '../funnels/funnels.module';
import { GoalsModule } from '../goals/goals.module';
import { HistoryModule } from '../history/history.module';
import { ProblemFilter } from '../http/problem.filter';
import { PublicAddress } from '../http/public-address';
import { SharedLimits } from '../http/shared-limits';
import { SchemaPipe } from '../http/validation';
import { ImportsModule } from '../imports/imports.module';
import { IngestModule } from '../ingest/ingest.module';
import { IntegrationsModule } from '../integrations/integrations.module';
import { JourneysModule } from '../journeys/journeys.module';
import { LiveModule } from '../live/live.module';
import { LiveMapModule } from '../live-map/live-map.module';
import { LogFeed } from '../log/log-feed';
import { MailModule } from '../mail/mail.module';
import { MailReportsModule } from '../mail-reports/mail-reports.module';
import { MendModule } from '../mend/mend.module';
import { MessagesModule } from '../messages/messages.module';
import { NotesModule } from '../notes/notes.module';
import { ObservabilityModule } from '../observability/observability.module';
import { PipelineModule } from '../pipeline/pipeline.module';
import { PrivacyModule } from '../privacy/privacy.module';
import { Chores } from '../processes/chores';
import { ProcessRegistry } from '../processes/process-registry';
import { Roles } from '../processes/roles';
import { PropertiesModule } from '../properties/properties.module';
import { ProvidersModule } from '../providers/providers.module';
import { RatesModule } from '../rates/rates.module';
import { ReadApiModule } from '../read-api/read-api.module';
import { RemovalModule } from '../removal/removal.module';
import { ReplayModule } from '../replay/replay.module';
import { ReportLimits } from '../reports/report-limits';
import { ReportsModule } from '../reports/reports.module';
import { RevenueModule } from '../revenue/revenue.module';
import { RollupModule } from '../rollup/rollup.module';
import { SegmentsModule } from '../segments/segments.module';
import { SharingModule } from '../sharing/sharing.module';
import { SitesModule } from '../sites/sites.module';
import { TeamsModule } from '../teams/teams.module';
import { TestToolsModule } from '../test-tools/test-tools.module';
import { Vault } from '../vault/vault';
import { WebModule } from '../web/web.module';
import { WebsitesModule } from '../websites/websites.module';
import { AccessGuard } from './access.guard';

const EVERYWHERE = [
  Duck,
  Secrets,
  PublicAddress,
  Vault,
  AuditLog,
  LogFeed,
  ReportLimits,
  Roles,
  Chores,
  ProcessRegistry,
];

@Module({
  imports: [
    DiscoveryModule,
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
    HistoryModule,
    EventsModule,
    TeamsModule,
    SharingModule,
    ReadApiModule,
    ExclusionsModule,
    WebsitesModule,
    RemovalModule,
    PrivacyModule,
    RevenueModule,
    ProvidersModule,
    RatesModule,
    AdSpendModule,
    FunnelsModule,
    JourneysModule,
    AlertsModule,
    MailReportsModule,
    LiveMapModule,
    ApiKeysModule,
    MailModule,
    IntegrationsModule,
    ConsoleModule,
    ObservabilityModule,
    ReplayModule,
    MendModule,
    BillingModule,
    MessagesModule,
    WebModule,
    ImportsModule,
    CompatModule,
    ArchiveModule,
    TestToolsModule,
    BackupModule,
    DemoModule,
  ],
  providers: [
    SharedLimits,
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
        ...EVERYWHERE,
      ],
      exports: [Config, Database, ...EVERYWHERE],
    };
  }
}
