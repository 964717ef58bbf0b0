import { Module } from '@nestjs/common';
import { RevenueModule } from '../revenue/revenue.module';
import { UploadsModule } from '../uploads/uploads.module';
import { AdSpendController } from './ad-spend.controller';
import { SpendImports } from './spend-imports';
import { SpendReports } from './spend-report';

@Module({
  imports: [RevenueModule, UploadsModule],
  controllers: [AdSpendController],
  providers: [SpendImports, SpendReports],
})
export class AdSpendModule {}
