import { Module } from '@nestjs/common';
import { ReportsModule } from '../reports/reports.module';
import { SitesModule } from '../sites/sites.module';
import { Activities } from './activities';
import { SitesController } from './sites.controller';
import { SitesService } from './sites.service';
import { WebsitesController } from './websites.controller';

@Module({
  imports: [ReportsModule, SitesModule],
  controllers: [SitesController, WebsitesController],
  providers: [Activities, SitesService],
  exports: [SitesService],
})
export class WebsitesModule {}
