import { Module } from '@nestjs/common';
import { QueueModule } from '../queue/queue.module';
import { SitesModule } from '../sites/sites.module';
import { Anonymiser } from './anonymiser';
import { Batcher } from './batcher';
import { BeaconGate } from './beacon-gate';
import { IngestController } from './ingest.controller';
import { IngestService } from './ingest.service';
import { PaymentIntake } from './payment-intake';
import { PaymentsController } from './payments.controller';
import { RefusalFilter } from './refusal.filter';
import { Refusals } from './refusals';
import { TrackingPasses } from './tracking-passes';

const providers = [Anonymiser, Batcher, BeaconGate, IngestService, PaymentIntake, Refusals, TrackingPasses];

@Module({
  imports: [QueueModule, SitesModule],
  controllers: [IngestController, PaymentsController],
  providers: [...providers, RefusalFilter],
  exports: providers,
})
export class IngestModule {}
