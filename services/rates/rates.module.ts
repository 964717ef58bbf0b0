import { Module } from '@nestjs/common';
import { UploadsModule } from '../uploads/uploads.module';
import { RateFeed } from './rate-feed';
import { RateRefresher } from './rate-refresher';
import { RatesController } from './rates.controller';
import { RatesService } from './rates.service';

@Module({
  imports: [UploadsModule],
  controllers: [RatesController],
  providers: [RateFeed, RateRefresher, RatesService],
  exports: [RateFeed, RatesService],
})
export class RatesModule {}
