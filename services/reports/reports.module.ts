import { Module } from '@nestjs/common';
import { RollupModule } from '../rollup/rollup.module';
import { SitesModule } from '../sites/sites.module';
import { ReportsController } from './reports.controller';
import { ReportsRepository } from './reports.repository';
import { ReportsService } from './reports.service';
import { RollupCache } from './rollups/rollup-cache';
import { RollupEngine } from './rollups/rollup-engine';
import { ParquetCache } from './scan/parquet-cache';
import { ParquetExport } from './scan/parquet-export';
import { ParquetWarmer } from './scan/parquet-warmer';
import { ScanEngine } from './scan/scan-engine';

@Module({
  imports: [RollupModule, SitesModule],
  controllers: [ReportsController],
  providers: [
    ParquetCache,
    ParquetExport,
    ParquetWarmer,
    ReportsRepository,
    ReportsService,
    RollupCache,
    RollupEngine,
    ScanEngine,
  ],
  exports: [ReportsService, RollupEngine, ScanEngine],
})
export class ReportsModule {}
