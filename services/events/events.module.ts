import { Module } from '@nestjs/common';
import { ReportsModule } from '../reports/reports.module';
import { EventsController } from './events.controller';
import { EventsRepository } from './events.repository';
import { EventsService } from './events.service';
import { Timelines } from './timelines';

@Module({
  imports: [ReportsModule],
  controllers: [EventsController],
  providers: [EventsRepository, EventsService, Timelines],
})
export class EventsModule {}
