import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { eventListSchema, timelineSchema, type EventList, type Timeline } from '../../shared/api/events';
import { CurrentSite, MemberOrKey } from '../access/rules';
import { Answers } from '../http/answers';
import type { Site } from '../sites/site';
import { EventsService } from './events.service';
import { listParams, timelineParams, type ListParams, type TimelineParams } from './params';
import { Timelines } from './timelines';

@ApiTags('Events')
@Controller('api/v1/projects/:projectId/events')
export class EventsController {
  constructor(
    private readonly events: EventsService,
    private readonly timelines: Timelines,
  ) {}

  @Get()
  @MemberOrKey()
  @Answers(200, "A page of the site's events", eventListSchema)
  list(@CurrentSite() site: Site, @Query({ schema: listParams }) params: ListParams): Promise<EventList> {
    return this.events.list(site, params);
  }

  // The id is a parameter since it may be any text, also `..` or one with slashes.
  @Get('timeline')
  @MemberOrKey()
  @Answers(200, "A visitor's visits, events and payments", timelineSchema)
  timeline(
    @CurrentSite() site: Site,
    @Query({ schema: timelineParams }) params: TimelineParams,
  ): Promise<Timeline> {
    return this.timelines.of(site, params);
  }
}
