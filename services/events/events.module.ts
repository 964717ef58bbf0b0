import { Module } from '@nestjs/common';
import { RollupEngine } from '../reports/rollups/rollup-engine';
import { EventsController } from './events.controller';
import { EventsRepository } from './events.repository';
import { EventsService } from './events.service';
import { Timelines } from './timelines';

@Module({
  controllers: [EventsController],
  providers: [EventsRepository, EventsService, RollupEngine, Timelines],
})
export class EventsModule {}
